package app

import (
	"context"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/backup"
	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/upkeep"
)

// newUpkeep returns the watch on this server, and the jobs that keep it and take the daily backups.
func (s *Server) newUpkeep(ctx context.Context, cfg Config, instance string, outbox *notice.Worker) (*upkeep.Service, []func(context.Context), error) {
	watch := &upkeep.Service{Store: s.store.Upkeep(instance), OutboxLag: outbox.Lag, Replica: func() (bool, string) {
		replica := s.store.Replica()
		return replica.Configured, replica.Problem
	}}
	if cfg.PrivateDatabase != nil {
		watch.DataDir = cfg.PrivateDatabase.DataDir()
	}
	watch.Look(ctx)
	if cfg.BackupDir == "" {
		return watch, []func(context.Context){watch.Run}, nil
	}
	daily, err := s.newDaily(ctx, cfg, instance)
	if err != nil {
		return nil, nil, fmt.Errorf("--backup-dir: %w", err)
	}
	watch.BackupDir = daily.Folder()
	return watch, []func(context.Context){watch.Run, daily.Run}, nil
}

func (s *Server) newDaily(ctx context.Context, cfg Config, instance string) (*backup.Daily, error) {
	find := localpg.Tool
	if cfg.PrivateDatabase != nil { // Its own pg_dump writes what its own pg_restore can read.
		find = cfg.PrivateDatabase.Tool
	}
	pgDump, err := find("pg_dump")
	if err != nil {
		return nil, err
	}
	folder, err := localpg.Resolve(cfg.BackupDir)
	if err != nil {
		return nil, err
	}
	return backup.NewDaily(ctx, s.store.Backups(instance), pgDump, folder, instance, cfg.Logger)
}
