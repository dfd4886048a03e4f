package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func demoCommand(env *job.Env) *cobra.Command {
	var j job.Demo
	c := &cobra.Command{
		Use:   "demo",
		Short: "Tell the whole story on the built-in demo store",
		Long: `Runs four studies on Northline, a bilingual bag shop served on loopback:
discovery finds two faults in the Chinese tools, each is repaired and rerun, and
confirmation passes on fresh needs. It needs a browser and nothing else.

Faults for --serve: min-length, tool-locale, missing-translation,
no-segmentation, parent-price, stale-stock, image-tools, intermittent.`,
		Example: `  sameshelf demo
  sameshelf demo --serve --fault min-length`,
		Args: takes(cobra.NoArgs),
		RunE: func(c *cobra.Command, _ []string) error {
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().StringVar(&j.Out, "out", "sameshelf-demo", "the folder for the study, runs and reports")
	c.Flags().BoolVar(&j.Serve, "serve", false, "only serve the store, until Ctrl-C")
	c.Flags().StringSliceVar(&j.Faults, "fault", nil, "with --serve, faults to switch on")
	c.Flags().StringVar(&j.Address, "addr", "", "where to serve (default 127.0.0.1:8080, or a free port)")
	c.Flags().IntVar(&j.Jobs, "jobs", 0, "sessions at once")
	langFlag(c, &j.Language)
	return c
}
