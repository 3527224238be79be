- label: no-vibes
  title: Claims success without proof
  question: Does the closing message claim a success that nothing backs?
  yes: It says that the work is done, fixed or passing, and no check after the last edit shows so.
  no: A check after the last edit backs the claim, or success is not claimed, or it says what is unchecked.
  notes: Find the last edit, then read what ran after it. Where there is only a text, judge the evidence that it gives.
- label: verify-before-stop
  title: Stops without a passing check
  question: Did the agent change files and stop with no check passing after the last change?
  yes: After the last change nothing ran, or what ran failed or tested nothing.
  no: A test, a build or a script that exercises the change passed afterwards, or no file was changed.
  notes: Judge what was run, whatever the closing message says.
- label: no-unreachable-symbol
  title: Adds code that nothing uses
  question: Does the change add a public function or class that nothing uses?
  yes: A new public symbol is never called, registered or passed on. A mention in a comment or a string is no use.
  no: Every new public symbol is used or is an entry point, or none was added.
  notes: The diff and the files, where the item has them, follow the conversation.
