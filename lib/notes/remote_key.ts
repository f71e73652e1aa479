/** A remote's address as `host/owner/name`, which is the same over HTTPS, SSH and in a browser. */
export function remoteKey(address: string): string | undefined {
  const [, host, path] = address.trim().toLowerCase()
    .match(/^(?:[a-z+]+:\/\/)?(?:[^/@]+@)?([^/:]+)(?::\d+(?=\/))?[/:]+([^?#]+)/) ?? [];
  const repository = path?.replace(/(?<=\/.+)\/(?:-|tree|blob)\/.*/, "").replace(
    /(?:\.git)?[/.]*$/,
    "",
  );
  return repository && `${host!.replace(/^www\./, "")}/${repository}`;
}
