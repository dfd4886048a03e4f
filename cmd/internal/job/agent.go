package job

import (
	"cmp"
	"maps"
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
func (e *Env) shopper(s *setting) (shopper agent.Agent, release func(), err error) {
	a, nothing := s.Study.Agent, func() {}
	if a.Kind == study.Baseline {
		return baseline.Agent{}, nothing, nil
	}
	s.Prompt = cmp.Or(s.Prompt, agent.DefaultPrompt)
	if a.Kind == study.Command {
		store := s.Study.Store.Access
		hidden := slices.Concat([]string{store.Password, store.BasicAuth}, slices.Collect(maps.Values(store.Headers)), slices.Collect(maps.Values(store.Cookies)))
		p, err := program.New(a.Run, filepath.Dir(s.path), hidden)
		if err != nil {
			return nil, nil, err
		}
		e.secrets.Add(p.Secrets()...)
		return p, func() { _ = p.Close() }, nil
	}
	key, err := access.Env("agent.key_env", cmp.Or(a.KeyEnv, model.KeyEnv(a.Provider)))
	if err != nil && (a.Provider != "openai-compatible" || a.KeyEnv != "") { // a local server may need none
		return nil, nil, err
	}
	e.secrets.Add(key)
	m, err := model.New(model.Settings{Provider: a.Provider, Model: a.Model, BaseURL: a.BaseURL, Key: key, Reasoning: a.Reasoning})
	return m, nothing, err
}
