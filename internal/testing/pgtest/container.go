package pgtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/network"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
	tclog "github.com/testcontainers/testcontainers-go/log"
	"github.com/testcontainers/testcontainers-go/modules/postgres"
	"github.com/testcontainers/testcontainers-go/wait"
)

const (
	dockerTimeout   = 10 * time.Second
	registryTimeout = 15 * time.Second
	pullTimeout     = 5 * time.Minute
	readyTimeout    = 3 * time.Minute

	containerPort = "5432/tcp"
	loopback      = "127.0.0.1"
)

var errNoDocker = errors.New("no Docker engine answers")

// ensureImage returns nil once the engine has the image, and errNoDocker if
// there is no engine. Unlike testcontainers-go, it tries a pull only once.
func ensureImage(ctx context.Context, image string) error {
	if err := configureLibrary(); err != nil {
		return err
	}
	docker, err := connectDocker(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = docker.Close() }()
	if _, err := docker.ImageInspect(ctx, image); err == nil {
		return nil
	}

	ctx, cancel := context.WithTimeout(ctx, pullTimeout)
	defer cancel()
	silence := time.AfterFunc(registryTimeout, cancel)
	pull, err := docker.ImagePull(ctx, image, client.ImagePullOptions{})
	silence.Stop()
	if err == nil {
		err = errors.Join(pull.Wait(ctx), pull.Close())
	}
	if err != nil {
		return fmt.Errorf("the image %s is not here and cannot be pulled: %w", image, err)
	}
	return nil
}

func connectDocker(ctx context.Context) (docker *testcontainers.DockerClient, err error) {
	defer func() {
		if recover() != nil { // testcontainers-go panics when it finds no socket.
			docker, err = nil, errNoDocker
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, dockerTimeout)
	defer cancel()
	if docker, err = testcontainers.NewDockerClientWithOpts(ctx); err != nil {
		return nil, errNoDocker
	}
	if _, err := docker.Ping(ctx, client.PingOptions{}); err != nil {
		_ = docker.Close()
		return nil, errNoDocker
	}
	return docker, nil
}

func startContainer(ctx context.Context, image string) (*Server, error) {
	name := "tictactoe-pgtest-" + strings.ToLower(rand.Text()[:10])
	dismiss, err := onAbandon(`docker rm --force --volumes "$1"`, name)
	if err != nil {
		return nil, err
	}
	c, err := postgres.Run(ctx, image, containerOptions(name)...)
	stop := func() error {
		defer dismiss()
		return testcontainers.TerminateContainer(c, testcontainers.StopTimeout(0))
	}
	var url string
	if err == nil {
		url, err = c.ConnectionString(ctx, "sslmode=disable")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting a container of %s: %w", image, err), stop())
	}
	return &Server{rawURL: url, source: "testcontainers-go, image " + image, stop: stop}, nil
}

func containerOptions(name string) []testcontainers.ContainerCustomizer {
	var args []string
	for setting, value := range settings {
		args = append(args, "-c", setting+"="+value)
	}
	// The image's first, temporary server has no TCP, so this finds the real one.
	ready := wait.ForAll(
		wait.ForExec([]string{"pg_isready", "--host", "127.0.0.1"}).WithStartupTimeout(readyTimeout),
		wait.ForListeningPort(containerPort).SkipInternalCheck(),
	)
	return []testcontainers.ContainerCustomizer{
		testcontainers.WithName(name),
		postgres.WithPassword(rand.Text()),
		testcontainers.WithCmdArgs(args...),
		testcontainers.WithTmpfs(map[string]string{"/scratch": ""}),
		testcontainers.WithEnv(map[string]string{"PGDATA": "/scratch/data"}),
		testcontainers.WithHostConfigModifier(configureHost),
		testcontainers.WithWaitStrategyAndDeadline(readyTimeout, ready),
	}
}

// configureHost publishes the port on loopback alone, if the engine is local.
func configureHost(host *container.HostConfig) {
	host.ShmSize = 256 << 20
	if engineIsLocal() {
		host.PortBindings = network.PortMap{
			network.MustParsePort(containerPort): {{HostIP: netip.MustParseAddr(loopback)}},
		}
	}
}

// engineIsLocal reports whether the engine publishes ports on our own loopback.
// It does not if it is remote, or if we are in one of its containers.
func engineIsLocal() bool {
	if engine := os.Getenv("DOCKER_HOST"); engine != "" && !strings.HasPrefix(engine, "unix:") {
		return false
	}
	_, noContainer := os.Stat("/.dockerenv")
	_, noBridge := net.InterfaceByName("docker0")
	return noContainer != nil || noBridge == nil
}

// configureLibrary must run before testcontainers-go first reads its settings.
// It leaves alone what the user has set.
func configureLibrary() error {
	tclog.SetDefault(log.New(io.Discard, "", 0))
	// Ryuk needs an image of its own, which may be out of reach; onAbandon does its job.
	defaults := map[string]string{"TESTCONTAINERS_RYUK_DISABLED": "true"}
	if engineIsLocal() {
		defaults["TESTCONTAINERS_HOST_OVERRIDE"] = loopback
	}
	for key, value := range defaults {
		if err := os.Setenv(key, cmp.Or(os.Getenv(key), value)); err != nil {
			return err
		}
	}
	return nil
}
