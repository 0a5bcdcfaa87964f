// Tells a browser that is too old so. It is not bundled, and is written for any browser to read.
(function () {
  // The smallest module with a vector instruction in it.
  var vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  var isNewEnough =
    window.WebAssembly &&
    WebAssembly.validate(new Uint8Array(vectors)) &&
    window.DecompressionStream &&
    [].toSorted &&
    "ariaPressed" in document.body &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("height", "1dvh");
  if (isNewEnough) return;
  document.getElementById("too-old").hidden = false;
  document.getElementById("desk").style.display = "none";
  document.getElementById("notices").style.display = "none";
})();
