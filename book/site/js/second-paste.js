// Rows that are pasted beside other rows may be more of that table, or another one. The reader says which.
export function askAboutPaste(event, put) {
  const { target: box, data } = event;
  const row = box.parentElement;
  row.querySelector(".gm-answer")?.remove();
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  const isSecond = data?.trim().includes("\n") && (before + after).trim();
  if (!isSecond) return;
  event.preventDefault();

  const rows = data.replace(/\r\n?/g, "\n");
  const added = [before, rows, after].map((text) => text.replace(/^\n+|\n+$/g, "")).filter(Boolean).join("\n");
  const question = Object.assign(document.createElement("p"), { className: "gm-answer gm-note gm-gold", role: "alert" });
  question.append("The box already has reels.");
  for (const [label, text] of [["Replace them", rows], ["Add these rows", added]]) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.addEventListener("click", (click) => {
      click.stopPropagation();
      question.remove();
      put(text);
    });
    question.append(button);
  }
  box.after(question);
}
