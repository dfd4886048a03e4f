package job

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"sameshelf/collect/access"
	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	program "sameshelf/collect/agent/command"
	"sameshelf/collect/agent/model"
	"sameshelf/data/study"
)

// shopper makes a study's agent, and gives the study its prompt. The caller must call release.
func (e *Env) shopper(s *setting, scratch string) (shopper agent.Agent, release func(), err error) {
	a, nothing := s.Study.Agent, func() {}
	if a.Kind == study.Baseline {
		return baseline.Agent{}, nothing, nil
	}
	if s.Prompt = cmp.Or(s.Prompt, agent.DefaultPrompt); a.Kind == study.Command {
		for _, provider := range []string{"openai", "anthropic", "gemini"} { // its own keys may turn up in its errors
			e.secrets.Add(os.Getenv(model.KeyEnv(provider)))
		}
		store := s.Study.Store.Access
		hidden := slices.Concat([]string{store.Password, store.BasicAuth}, slices.Collect(maps.Values(store.Headers)), slices.Collect(maps.Values(store.Cookies)))
		p, err := program.New(a.Run, filepath.Dir(s.path), scratch, hidden)
		return p, func() { _ = p.Close() }, err
	}
	key, err := access.Env("agent.key_env", cmp.Or(a.KeyEnv, model.KeyEnv(a.Provider)))
	if err != nil && (a.Provider != "openai-compatible" || a.KeyEnv != "") { // a local server may need none
		return nil, nil, err
	}
	e.secrets.Add(key)
	m, err := model.New(model.Settings{Provider: a.Provider, Model: a.Model, BaseURL: a.BaseURL, Key: key, Reasoning: a.Reasoning})
	return m, nothing, err
}
