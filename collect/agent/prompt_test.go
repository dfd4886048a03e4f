package agent

import "testing"

func TestNoLanguageGetsAnInstructionThatAnotherLacks(t *testing.T) {
	const prompt = "## en\nShop.\n## zh\n购物。\n"
	for want, all := range map[string][]string{"购物。": {"en", "zh"}, "Shop.": {"en", "zh", "de"}} {
		if got := Instruction(prompt, "zh", all, false, nil); got != want {
			t.Errorf("among %v, Chinese gets %q", all, got)
		}
	}
}
