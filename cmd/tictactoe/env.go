package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"
)

// fromEnvironment is the annotation of a flag that a variable may set.
const fromEnvironment = "environment"

// allowEnvironment lets TICTACTOE_NAME stand for each of the flags so far.
func allowEnvironment(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations == nil {
			name := "TICTACTOE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
			flag.Annotations = map[string][]string{fromEnvironment: {name}}
			flag.Usage += " [$" + name + "]"
		}
	})
}

// applyEnvironment fills the flags that were not given from their variables. They
// stay unchanged in pflag's sense, which tells a flag from a variable.
func applyEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, name := range flag.Annotations[fromEnvironment] {
			value := strings.TrimSpace(os.Getenv(name))
			if value != "" && !flag.Changed && flag.Value.Set(value) != nil {
				err = errors.Join(err, fmt.Errorf("%s=%q is not a valid %s", name, value, flag.Value.Type()))
			}
		}
	})
	return err
}
