// An example is no text to add to: whatever is typed or pasted takes its place.
// One that a button offers is also a pattern, which can be changed within its lines.

export function guardExample(box, examples, patterns) {
  const isMadeUp = () => examples.includes(box.value) && !patterns.includes(box.value);
  // A phone's keyboard builds a word round the caret, so the example is selected before the first key.
  for (const type of ["focus", "click"]) box.addEventListener(type, () => isMadeUp() && box.select());
  box.addEventListener("beforeinput", ({ inputType, data }) => {
    if (!examples.includes(box.value) || inputType.startsWith("history")) return;
    const isPaste = inputType === "insertFromPaste" || data?.length > 20; // a phone pastes as though typing
    const isAdded = inputType.startsWith("insert") && box.selectionStart >= box.value.trimEnd().length;
    if (isMadeUp() || isPaste || isAdded) box.select();
  });
}
