// Streamlit sends a text area only when it is left, so a reload would lose what is being typed.
// Ctrl+Enter sends it too: press that for the student whenever they pause.
if (!window.turingAutosave) {
  window.turingAutosave = true;
  let timer;
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".st-key-editor textarea")) return;
    clearTimeout(timer);
    const press = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    timer = setTimeout(() => target.dispatchEvent(press), 700);
  });
  // A phone's smart punctuation and capitals would break a file or a script.
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".st-key-code textarea")) return;
    Object.assign(target, { spellcheck: false, autocapitalize: "off" });
  });
}
