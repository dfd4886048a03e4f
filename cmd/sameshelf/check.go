package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func checkCommand(env *job.Env) *cobra.Command {
	var j job.Check
	c := &cobra.Command{
		Use:   "check STUDY",
		Short: "Find all that can be known before paying for a run",
		Long: `Checks the labels, the requests' amounts, the agent's key, and on the live store
the tools, the locale, each qualifying variant's price and stock, and the depth of
deeper candidates. It exits 1 when it finds something that blocks a run.`,
		Example: `  sameshelf check study.yaml
  sameshelf check study.yaml --cases confirmation.yaml`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Study = args[0]
			return j.Run(c.Context(), env)
		},
	}
	casesFlag(c, &j.Cases)
	return c
}
