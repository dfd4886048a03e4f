package browser

import (
	"context"

	"sameshelf/data/contract"
)

// misplacedScript notes whether a page asks for the WebMCP API by a name that
// browsers no longer have. The page still finds nothing there.
const misplacedScript = `
const asked = new Set();
const note = (name) => (name === "modelContext" || name === "provideContext") && asked.add(name);
for (const object of [navigator, document.modelContext].filter(Boolean)) {
  const prototype = Object.getPrototypeOf(object);
  Object.setPrototypeOf(prototype, new Proxy(Object.getPrototypeOf(prototype), {
    get: (target, name, receiver) => (note(name), Reflect.get(target, name, receiver)),
    has: (target, name) => (note(name), Reflect.has(target, name)),
  }));
}
const native = document.modelContext;
window.__sameshelf.misplaced = () => ({
  replaced: document.modelContext !== native, provide: asked.has("provideContext"), navigator: asked.has("modelContext") || Object.hasOwn(navigator, "modelContext"),
})`

// Misplaced says where a page with no tools tried to register them, or returns
// "". The tab must have been opened with Diagnose.
func (t *Tab) Misplaced(ctx context.Context) (string, error) {
	var seen struct{ Replaced, Provide, Navigator bool }
	err := t.Evaluate(ctx, "__sameshelf.misplaced()", &seen)
	switch {
	case seen.Replaced:
		return contract.OnReplacement, err
	case seen.Provide:
		return contract.OnProvideContext, err
	case seen.Navigator:
		return contract.OnNavigator, err
	}
	return "", err
}
