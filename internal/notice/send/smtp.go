package send

import (
	"context"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/tictactoe/tictactoe/internal/notice"
)

const (
	maxAddressBytes = 254
	// smtpConnections is how many mails a server makes and sends at once.
	smtpConnections = 8
)

// smtpServer is the operator's mail server.
type smtpServer struct {
	host    string
	options []mail.Option
	from    *netmail.Address
	places  chan struct{}
}

// parseSMTP never repeats the URL in an error, since it may hold a password.
func parseSMTP(address, from string) (*smtpServer, error) {
	errURL := errors.New("--smtp-url must be smtp://USER:PASSWORD@HOST:PORT or smtps://…, with only ?tls=off after it")
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" || u.RawQuery != "" && u.RawQuery != "tls=off" {
		return nil, errURL
	}
	s := &smtpServer{host: u.Hostname(), places: make(chan struct{}, smtpConnections)}
	if s.from, err = netmail.ParseAddress(from); err != nil {
		return nil, fmt.Errorf("--smtp-url needs --mail-from, an address such as games@example.org, not %q", from)
	}
	port, security, auth := 587, mail.WithTLSPolicy(mail.TLSMandatory), mail.SMTPAuthAutoDiscover
	if u.Scheme == "smtps" {
		port, security = 465, mail.WithSSL()
	} else if u.RawQuery != "" || s.host == "localhost" || net.ParseIP(s.host).IsLoopback() {
		security, auth = mail.WithTLSPolicy(mail.NoTLS), mail.SMTPAuthPlainNoEnc
	}
	if u.Port() != "" {
		port, _ = strconv.Atoi(u.Port()) // The client refuses a port that is out of range.
	}
	s.options = []mail.Option{security, mail.WithPort(port), mail.WithTimeout(notice.SendTimeout)}
	if u.User != nil {
		password, _ := u.User.Password()
		s.options = append(s.options, mail.WithSMTPAuth(auth), mail.WithUsername(u.User.Username()), mail.WithPassword(password))
	}
	if _, err := mail.NewClient(s.host, s.options...); err != nil {
		return nil, errURL
	}
	return s, nil
}

// send makes a mail and sends it, once a connection is free.
func (s *smtpServer) send(ctx context.Context, compose func() (*mail.Msg, error)) error {
	select {
	case s.places <- struct{}{}:
		defer func() { <-s.places }()
	case <-ctx.Done():
		return failure{"the mail server was busy", ctx.Err()}
	}
	msg, err := compose()
	if err != nil {
		return err
	}
	client, err := mail.NewClient(s.host, s.options...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, msg)
	}
	if err != nil && !msg.IsDelivered() {
		return failure{"the mail server did not take the mail", err}
	}
	return nil
}

// checkAddress reads one address, with or without a name before it.
func checkAddress(text string) (string, error) {
	parsed, err := netmail.ParseAddress(strings.TrimSpace(text))
	// Quotes, routes and numeric hosts could reach one inbox under any number of spellings.
	if err != nil || len(parsed.Address) > maxAddressBytes || strings.Count(parsed.Address, "@") != 1 ||
		strings.ContainsAny(parsed.Address, " \t\"\\%![]()<>,;:") {
		return "", invalid("address must be one mail address, such as ann@example.org.")
	}
	local, host, _ := strings.Cut(parsed.Address, "@")
	return local + "@" + strings.ToLower(host), nil
}
