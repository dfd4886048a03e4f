package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
	"sameshelf/data/study"
)

func initCommand(env *job.Env) *cobra.Command {
	var j job.Init
	c := &cobra.Command{
		Use:   "init DIR --store URL --catalog FILE",
		Short: "Write a study, with drafted needs, for your own store",
		Long: `Shops the store for about ten of the catalog's products, to learn how it is read,
and writes a commented study with that profile. From the catalog it drafts 24
discovery needs, 12 for confirmation, and a sheet for a second person's labels.
It overwrites nothing.`,
		Example: `  sameshelf init my-study --store https://staging.example.com --catalog products_export.csv --catalog translations.csv
  sameshelf init my-study --holdout`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Dir = args[0]
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().StringVar(&j.Store, "store", "", "the store's opening page")
	c.Flags().StringArrayVar(&j.Files, "catalog", nil, "an export; repeat it for more files")
	c.Flags().StringToStringVar(&j.Languages, "language", nil, "a storefront that the page does not link to, as zh-CN=URL")
	accessFlags(c, &j.Access)
	c.Flags().BoolVar(&j.Holdout, "holdout", false, "draft 12 more fresh needs for the study in DIR")
	exportFlags(c, &j.Exports)
	return c
}

func accessFlags(c *cobra.Command, a *study.Access) {
	c.Flags().StringVar(&a.Password, "password-env", "", "the variable that holds a storefront password")
	c.Flags().StringVar(&a.BasicAuth, "basic-auth-env", "", "the variable that holds user:password")
	c.Flags().StringToStringVar(&a.Headers, "header-env", nil, "a header and the variable that holds its value, as X-Token=STORE_TOKEN")
	c.Flags().StringToStringVar(&a.Cookies, "cookie-env", nil, "a cookie and the variable that holds its value, as preview=STORE_PREVIEW")
}
