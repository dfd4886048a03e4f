package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func mergeCommand(env *job.Env) *cobra.Command {
	var j job.Merge
	c := &cobra.Command{
		Use:   "merge SHARD... --out RUN",
		Short: "Join shards into one run",
		Long: `Joins the folders of collect --shard. A missing shard leaves the run incomplete;
shards of different studies are refused.`,
		Example: `  sameshelf merge shard-1 shard-2 --out run-1`,
		Args:    takes(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Shards = args
			return j.Run(c.Context(), env)
		},
	}
	outFlag(c, &j.Out, "the run folder")
	return c
}
