/** The start of a note, for each way in which people write that it is private. */
export const PRIVATE_SPELLINGS = {
  plain: "---\nprivate: true\n---\n",
  capitals: "---\nPRIVATE: True\n---\n",
  yes: "---\nprivate: yes\n---\n",
  indented: "---\n  title: Diary\n  private: true\n---\n",
  json: '---\n{\n  "title": "Diary",\n  "private": true\n}\n---\n',
  commented: '---\nprivate: "true" # keep it out\n---\n',
  nextline: "---\nprivate:\n  true\n---\n",
  windows: "\ufeff---\r\nprivate: true\r\n---\r\n",
  twice: "---\nprivate: true\nprivate: false\n---\n",
  invalid: "---\nby: @ana\ntags: [private\n---\n",
  unspaced: "---\nprivate:true\n---\n",
  unclosed: "---\ntitle: Diary\n\nprivate: true\n\n",
};
