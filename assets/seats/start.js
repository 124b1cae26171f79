// In syntax that any browser reads. `replaceAll` came with Chromium 85, and dialogs with Safari 15.4.

if (typeof HTMLDialogElement === "function" && typeof "".replaceAll === "function") {
  var script = document.createElement("script");
  script.type = "module";
  script.src = "/page.js";
  document.head.appendChild(script);
} else {
  document.body.className = "old";
  document.body.textContent =
    "This browser is too old for the seats. Use Safari 15.4, Chrome 85, Firefox 98, or a later one.";
}
