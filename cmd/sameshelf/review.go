package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func reviewCommand(env *job.Env) *cobra.Command {
	var j job.Review
	c := &cobra.Command{
		Use:   "review RUN|STUDY",
		Short: "Write a blinded sheet for a person, or take it back",
		Long: `For a run, writes claims.csv (unresolved references, free text and no-match
endings) and terms.csv (search terms that an agent chose itself). For a study,
writes requests.csv, which asks whether the requests mean the same. Fill in the
ruling column and give the sheet to --apply; a study also takes init's labels.csv.`,
		Example: `  sameshelf review run-1
  sameshelf review run-1 --apply run-1/review/claims.csv --by "Catalog team"
  sameshelf review study.yaml`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Target = args[0]
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().StringVar(&j.Apply, "apply", "", "a filled sheet to record")
	c.Flags().StringVar(&j.Reviewer, "by", "", "who ruled, where the sheet does not say (default your user name)")
	c.Flags().StringVar(&j.Out, "out", "", "the folder for the sheets (default RUN/review, or beside the study)")
	casesFlag(c, &j.Cases)
	encodingFlag(c, &j.Encoding)
	langFlag(c, &j.Language)
	return c
}
