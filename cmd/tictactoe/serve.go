//go:build !windows

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/localpg"
)

// drainTime is how long running requests get to finish at shutdown.
const drainTime = 20 * time.Second

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Migrate the database, then serve", Args: cobra.NoArgs}
	cfg := app.Config{Version: buildVersion()}
	flags := cmd.Flags()
	flags.StringVar(&cfg.Listen, "listen", defaultListen, "`address` to serve on")
	flags.IntVar(&cfg.RateLimit, "rate-limit", domain.DefaultRateLimit, "a player's `writes` a minute, which scales all rate limits; 0 turns them off")
	flags.IntVar(&cfg.MaxStreams, "max-streams", domain.DefaultMaxStreams, "the most open event `streams`")
	flags.IntVar(&cfg.Searches, "searches", domain.DefaultSearches(), "the most `searches` of the computer at once")
	flags.StringVar(&cfg.InviteCode, "invite-code", "", "a `code` that sign-up needs")
	flags.BoolVar(&cfg.Private, "private", false, "make every read of games and players need a log-in")
	flags.StringVar(&cfg.Clubs, "clubs", "", "`who` may found a club: anyone or admins (default: admins with --invite-code or --private)")
	proxies := flags.String("trusted-proxies", "", "`addresses` and networks of your proxies, with commas between")
	flags.StringVar(&cfg.PublicURL, "public-url", "", "the `URL` at which players reach this server, for links in mails")
	flags.StringVar(&cfg.SMTPURL, "smtp-url", "", "the `URL` of a mail server, such as smtp://USER:PASSWORD@HOST:587; without it no mail is offered")
	flags.StringVar(&cfg.MailFrom, "mail-from", "", "the `address` that mails come from")
	networks := flags.String("notice-networks", "", "private `networks` that webhooks and push may reach, with commas between")
	flags.StringVar(&cfg.ReplicaURL, "replica-url", "", "the `URL` of a PostgreSQL standby, which takes the heavy reads that may lag by up to 5 s")
	addOIDCFlags(flags, &cfg.OIDC)
	flags.StringVar(&cfg.BackupDir, "backup-dir", "", "a `folder` for a backup each day; the last 7 daily and 4 weekly ones are kept")
	readPublic := addPublicFlags(flags, &cfg)
	level := flags.String("log-level", "info", "debug, info, warn or error")
	format := flags.String("log-format", "text", "text or json")
	db := addDatabaseFlags(flags)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if cfg.RateLimit < 0 || cfg.RateLimit > math.MaxInt32 || cfg.MaxStreams < 1 || cfg.Searches < 1 || cfg.Searches > 1024 {
			return fmt.Errorf("--rate-limit must be from 0 to %d, --searches from 1 to 1024, and --max-streams 1 or more", math.MaxInt32)
		}
		if cfg.Clubs != "" {
			if cfg.Clubs, err = domain.ParseWord("--clubs", cfg.Clubs, "anyone", "admins"); err != nil {
				return err
			}
		}
		if err := readPublic(); err != nil {
			return err
		}
		cfg.TrustedProxies = strings.Fields(strings.ReplaceAll(*proxies, ",", " "))
		cfg.NoticeNetworks = strings.Fields(strings.ReplaceAll(*networks, ",", " "))
		if cfg.Logger, err = newLogger(cmd.ErrOrStderr(), *level, *format); err != nil {
			return err
		}
		return db.use(cmd.Context(), localpg.Config{Exclusive: true, Logger: cfg.Logger}, func(db database) error {
			cfg.DatabaseURL, cfg.PrivateDatabase = db.url, db.private
			return serve(cmd.Context(), cmd.OutOrStdout(), cfg)
		})
	}
	return cmd
}

func serve(ctx context.Context, out io.Writer, cfg app.Config) error {
	// With a heap of only a few megabytes, Go would collect garbage dozens of times a second.
	// These bytes count as heap, and take no memory since they are never touched.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	server, err := app.Start(ctx, cfg)
	if err != nil {
		return err
	}
	cfg.Logger.Info("serving", "url", server.URL(), "version", cfg.Version)
	if cfg.SMTPURL != "" && cfg.PublicURL == "" && cfg.HTTPS.Domain == "" {
		cfg.Logger.Warn("links in mails lead to the address that is served; set --public-url if players use another")
	}
	hasAdmin, unknown := server.HasAdmin(ctx)
	_, _ = fmt.Fprintf(out, "\ntictactoe is serving at %s (Ctrl-C stops it)\nOpen that address in a browser, or try: curl -d '{\"name\":\"ann\"}' %[1]s/v1/players\n\n", server.URL())
	if cfg.HTTPS.Domain != "" {
		_, _ = fmt.Fprintf(out, "Players reach it at https://%s once the log says \"HTTPS is ready\".\n\n", cfg.HTTPS.Domain)
	}
	if unknown == nil && !hasAdmin {
		_, _ = fmt.Fprint(out, "This server has no admin yet. Sign up, and then run this on the same database: tictactoe admin grant YOUR_NAME\n\n")
	}
	select {
	case <-ctx.Done():
	case err = <-server.Failed():
	}
	cfg.Logger.Info("stopping")
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	return errors.Join(err, server.Shutdown(drain))
}

func newLogger(out io.Writer, level, format string) (*slog.Logger, error) {
	var threshold slog.Level
	if threshold.UnmarshalText([]byte(level)) != nil {
		return nil, fmt.Errorf("--log-level must be debug, info, warn or error, not %q", level)
	}
	options := &slog.HandlerOptions{Level: threshold}
	format, err := domain.ParseWord("--log-format", format, "text", "json")
	if format == "json" {
		return slog.New(slog.NewJSONHandler(out, options)), nil
	}
	return slog.New(slog.NewTextHandler(out, options)), err
}
