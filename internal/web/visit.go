package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/upkeep"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const maxFormBytes = 64 << 10

var (
	errLargeForm  = domain.Errorf(domain.CodeTooLarge, "This form takes at most %d KiB.", maxFormBytes>>10)
	errBrokenForm = domain.Errorf(domain.CodeInvalidRequest, "The form did not arrive whole. Send it again.")
)

// visit is one request for a page. Templates see its exported part.
type visit struct {
	c        *gin.Context
	ctx      context.Context
	site     *Site
	pass     *access.Pass
	settings url.Values // nil until they are read

	challenges challenges
	role       account.Role
	roleOf     int32 // the key of the player whose role that is

	Problem wire.Problem // why a request was refused, if it was
	Notice  string
	// Waiting is how many games wait for the visitor, and Now the time by the database's clock.
	Waiting int
	Now     time.Time
	// Unread is the count of the visitor's unread notices as the header shows it, or "".
	Unread string
	// Upkeep is the state of the server, on an admin's pages.
	Upkeep upkeep.Report
}

// admit finds the visitor and reads their form. It reports false, with or without
// an error, if the handler must not run.
func (v *visit) admit(need access.Need) (bool, error) {
	if err := v.recognise(); err != nil {
		return false, err
	}
	posted := v.c.Request.Method == http.MethodPost
	if posted && !v.In(unsubscribePath) && v.site.origins.Check(v.c.Request) != nil {
		return false, domain.Errorf(domain.CodeForbidden, "This form was sent from another site, so nothing was done.")
	}
	if !v.pass.Allows(need) {
		return false, v.redirect("/login?next=" + url.QueryEscape(v.Here()))
	}
	err := cmp.Or(v.readForm(), v.pass.Admit(need))
	if err == nil && need == access.WriteOrSignUp && !v.LoggedIn() {
		err = v.signUp()
	}
	return err == nil, err
}

// recognise reads the cookies. With none that works, the caller is a visitor.
func (v *visit) recognise() error {
	switch err := v.pass.Identify(v.pass.CookieTokens(v.c.Request)...); {
	case domain.CodeOf(err) == domain.CodeForbidden:
		v.Notice = err.Error()
	case err != nil && domain.CodeOf(err) != domain.CodeUnauthorized:
		return err
	case v.pass.OwnCookie(v.c.Request) != v.pass.Login.Token:
		v.setLogin(v.pass.Login)
	}
	return nil
}

// readForm reads a form's fields. A form with a file is left for its handler to read.
func (v *visit) readForm() error {
	r := v.c.Request
	if r.Method != http.MethodPost || v.c.FullPath() == "/import" || v.c.FullPath() == rosterRoute {
		return nil
	}
	body := r.Body
	r.Body = http.MaxBytesReader(nil, body, maxFormBytes)
	err := r.ParseForm()
	r.Body = body
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return errLargeForm
	}
	if err != nil {
		return errBrokenForm
	}
	return nil
}

func (v *visit) signUp() error {
	request := domain.SignUp{Name: v.Field("name"), InviteCode: v.Field("invite_code"), Address: v.c.ClientIP()}
	if password := v.Field("new_password"); password != "" {
		request.Password = &password
	}
	login, err := v.site.service.Register(v.ctx, request)
	if domain.CodeOf(err) == domain.CodeNameTaken {
		return domain.Errorf(domain.CodeNameTaken, "%v Choose another, or log in if it is yours.", err)
	}
	if err == nil {
		v.setLogin(login)
	}
	return err
}

// setLogin keeps a log-in in the browser, or removes it if it is zero.
func (v *visit) setLogin(login domain.Login) { v.pass.Remember(v.c.Writer, v.c.Request, login) }

// Me is the visitor's account, and zero if they have none.
func (v *visit) Me() domain.Player { return v.pass.Login.Player }

// lookAround finds what every page shows.
func (v *visit) lookAround() (err error) {
	if err := v.findRole(); err != nil {
		return err
	}
	if v.LoggedIn() {
		if v.Waiting, err = v.site.cfg.Parts.Agenda.Count(v.ctx, v.Me()); err != nil {
			return err
		}
		if v.challenges, v.Unread, err = v.site.inboxOf(v.ctx, v.Me()); err != nil {
			return err
		}
	}
	v.Now, err = v.site.service.Now(v.ctx)
	return err
}

// scripted reports whether the page's script sent the request.
func (v *visit) scripted() bool { return v.c.GetHeader("X-Requested-With") == "fetch" }

// refuse notes why a request failed, for the page and the log.
func (v *visit) refuse(err error) {
	_ = v.c.Error(err)
	if v.Problem = wire.NewProblem(err); v.Problem.RetryAfter > 0 {
		v.c.Header("Retry-After", strconv.Itoa(v.Problem.RetryAfter))
	}
}

// explain shows a refusal of the visitor's input on the page, and returns any other error.
func (v *visit) explain(err error) error {
	if err == nil || wire.NewProblem(err).Status >= http.StatusInternalServerError {
		return err
	}
	v.refuse(err)
	return nil
}

func (v *visit) redirect(to string) error {
	v.c.Redirect(http.StatusSeeOther, to)
	return nil
}

// goTo redirects, unless what the form asked for has failed.
func (v *visit) goTo(address string, err error) error {
	if err != nil {
		return err
	}
	return v.redirect(address)
}

// query reads the address's parameters. Pages let unknown ones pass, since shared
// links collect them.
func (v *visit) query() *params.Reader { return params.Parse(v.c.Request.URL.RawQuery) }

func (v *visit) form() *params.Reader { return params.Parse(v.c.Request.PostForm.Encode()) }

// LoggedIn reports whether the visitor has an account.
func (v *visit) LoggedIn() bool { return v.Me().Key != 0 }

// MayRead reports whether the visitor may see games and players.
func (v *visit) MayRead() bool { return v.pass.Allows(access.Read) }

// NeedsInvite reports whether sign-up needs an invite code.
func (v *visit) NeedsInvite() bool { return v.site.cfg.InviteCode != "" }

// GivenInvite is the invite code that the visitor typed, or that their link carried.
func (v *visit) GivenInvite() string {
	next, _ := url.Parse(v.next()) // next has parsed it already.
	return cmp.Or(v.Field("invite_code"), next.Query().Get("invite_code"))
}

// Invitation is the whole address of a page for a player to send to a friend. It carries
// the invite code, which a pupil is not told.
func (v *visit) Invitation(path string) string {
	if !v.LoggedIn() || v.Managed() {
		return v.Origin() + path
	}
	return v.Origin() + link(path, nil, "invite_code", v.site.cfg.InviteCode)
}

// Field returns what was typed into a form's field, or else given in the address.
func (v *visit) Field(name string) string {
	if values := v.c.Request.PostForm[name]; len(values) > 0 {
		return values[0]
	}
	return v.c.Query(name)
}

// Here is the address to come back to: this page's, or for a form, that of its page.
func (v *visit) Here() string {
	switch path := v.c.Request.URL.Path; {
	case v.Under("/login") || path == "/signup":
		return v.next()
	case path == cardPath:
		return "/"
	case v.c.Request.Method == http.MethodGet && v.c.FullPath() != "":
		return v.c.Request.URL.RequestURI()
	case strings.HasPrefix(path, "/games/") && v.c.Param("id") != "":
		return gamePath(v.c.Param("id"))
	case (v.Under("/clubs") || v.Under("/tournaments")) && v.c.Param("id") != "":
		return "/" + strings.Split(path, "/")[1] + "/" + url.PathEscape(v.c.Param("id"))
	}
	return "/"
}

// next is where to go after logging in.
func (v *visit) next() string {
	if v.In(callbackPath) || v.In(newcomerPath) {
		return v.errand().next
	}
	return onThisSite(v.Field("next"))
}

// onThisSite returns an address if it is on this site, and else the front page's. Browsers read a
// backslash as a slash and drop control characters, and a redirect's path is cleaned
// together with its fragment, so these are refused anywhere in it.
func onThisSite(to string) string {
	odd := strings.ContainsFunc(to, func(r rune) bool { return r == '\\' || r == '#' || unicode.IsControl(r) })
	if _, err := url.Parse(to); err != nil || odd || !strings.HasPrefix(to, "/") || strings.HasPrefix(to, "//") {
		return "/"
	}
	return to
}

// Origin is the scheme and host under which the visitor reached the server.
func (v *visit) Origin() string {
	if access.Secure(v.c.Request) {
		return "https://" + v.c.Request.Host
	}
	return "http://" + v.c.Request.Host
}

// In reports whether this page is the one at path.
func (v *visit) In(path string) bool { return v.c.Request.URL.Path == path }

// Under reports whether this page is the one at path, or one below it.
func (v *visit) Under(path string) bool { return strings.HasPrefix(v.c.Request.URL.Path+"/", path+"/") }
