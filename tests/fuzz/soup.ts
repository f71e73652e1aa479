import * as fc from "fast-check";

/** Text made of these pieces in any order, with now and then a few characters of any kind. */
export function soup(pieces, maxLength) {
  const piece = fc.oneof(
    { weight: 15, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  return fc.array(piece, { maxLength, size: "max" }).map((all) => all.join(""));
}
