// What Streamlit's scripts call and older browsers lack. Each does only as much as they need.

function supply(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

supply(Object.getPrototypeOf(Object.getPrototypeOf([].values())), "toArray", function () {
  return [...this];
});

supply(Array.prototype, "toSorted", function (compare) {
  return [...this].sort(compare);
});

supply(Array.prototype, "toReversed", function () {
  return [...this].reverse();
});

supply(Array.prototype, "findLast", function (test) {
  return [...this].reverse().find(test);
});

supply(Promise, "withResolvers", () => {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
});

supply(AbortSignal, "timeout", (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException("The time is up", "TimeoutError")), ms);
  return controller.signal;
});

// Flag "v" reads its patterns as "u" does, but for [A--B], which is A where B does not match.
if (!("unicodeSets" in RegExp.prototype)) {
  const DIFFERENCE = /\[(\\p\{\w+\}|\(\?:.*\))--(\\[pu]\{\w+\}|\\.)\]/g;
  const lowered = (source) => {
    const next = source.replace(DIFFERENCE, "(?:(?![$2])$1)");
    return next === source ? source : lowered(next);
  };
  const older = (source, flags) => (flags?.includes("v") ? [lowered(String(source)), flags.replace("v", "u")] : [source, flags]);
  window.RegExp = new Proxy(RegExp, {
    apply: (native, _, parts) => Reflect.apply(native, null, older(parts[0], parts[1])),
    construct: (native, parts, made) => Reflect.construct(native, older(parts[0], parts[1]), made),
  });
}
