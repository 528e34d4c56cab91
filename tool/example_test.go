package tool_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/assay/assay/tool"
)

func repeat(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags("Usage: repeat [-n N] FILE")
	n := flags.Int("n", 2, "how many times")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	for _, name := range flags.Rest {
		text, err := env.ReadFile(name)
		if err != nil {
			return env.Failf(tool.ExitUsage, "%v", err)
		}
		fmt.Fprintln(env.Stdout, strings.Repeat(string(text), *n))
	}
	return tool.ExitOK
}

func Example() {
	env := &tool.Env{Args: []string{"repeat", "-", "--n=3"}, Stdin: strings.NewReader("ho"), Stdout: os.Stdout, Stderr: os.Stderr}
	fmt.Println("status", repeat(context.Background(), env))
	// Output:
	// hohoho
	// status 0
}
