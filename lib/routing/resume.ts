/** Whether the prompt asks to go on with the last work, without saying which. */
export function asksToResume(typed: string): boolean {
  const text = typed.toLowerCase();
  if (
    text.length > 200 ||
    !["left", "leave", "where w", "last ", "stopped", "working on"].some((cue) =>
      text.includes(cue)
    )
  ) {
    return false;
  }
  return /where (?:did |had )?(?:we|i|you) (?:last )?(?:left (?:off|it|things)|leave (?:off|it|things)|stopped)|where (?:were we|was i)\b\W*(?:again|yesterday)?\W*$|(?:continue|resume|pick up|carry on) (?:from |with )?(?:the |my |our )?last (?:session|time)|what (?:was i|were we) (?:last )?working on/
    .test(text);
}
