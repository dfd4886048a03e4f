package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func collectCommand(env *job.Env) *cobra.Command {
	var j job.Collect
	c := &cobra.Command{
		Use:   "collect STUDY --out RUN",
		Short: "Run a study's sessions in a real browser",
		Long: `Runs every need in each language and on each route, each session in a fresh
browser context, and logs them to the run folder. If it stops for any reason, the
same command resumes it.`,
		Example: `  sameshelf collect study.yaml --out run-1
  sameshelf collect study.yaml --out run-2 --phase regression --after run-1 --note "Shorter terms allowed"
  sameshelf collect study.yaml --out run-3 --phase confirmation --after run-2 --cases confirmation.yaml`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Study = args[0]
			return j.Run(c.Context(), env)
		},
	}
	placeFlags(c, &j.Place)
	c.Flags().IntVar(&j.Jobs, "jobs", 0, "sessions at once (default 16 for a model, 8 for a command, 3 a core for the baseline)")
	c.Flags().BoolVar(&j.Affected, "affected", false, "in a regression, rerun only the needs that failed")
	c.Flags().IntVar(&j.Needs, "needs", 0, "run only so many needs, drawn across families; the run is exploratory")
	c.Flags().Uint32Var(&j.Seed, "seed", 0, "of the order of sessions (default derived from the cases)")
	c.Flags().StringVar(&j.Shard, "shard", "", "run one part of the plan, as I/N; see merge")
	c.Flags().BoolVar(&j.Refreeze, "refreeze", false, "take up a changed catalog, and rerun the pairs that it touches")
	c.Flags().Float64Var(&j.MaxCost, "max-cost", 0, "stop starting sessions at this cost, in the unit of agent.prices")
	c.Flags().IntVar(&j.MaxTokens, "max-tokens", 0, "stop starting sessions at this many tokens")
	return c
}
