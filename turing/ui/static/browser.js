// What this browser can do. Any browser must be able to read this file, so it is written in ES5.

function reads(source) {
  try {
    return Boolean(new Function(source));
  } catch (error) {
    // A policy that forbids this test says nothing about the browser's age.
    return error.name !== "SyntaxError";
  }
}

window.browserCan = { game: reads("class A { #b() {} }") && "HTMLDialogElement" in window && "at" in [] };
// Streamlit's scripts hold these two pieces of syntax, which no polyfill can supply.
browserCan.lessons = browserCan.game && reads("class A { static {} }; /(?<=a)/");
