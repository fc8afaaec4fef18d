package web

import (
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
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	maxFormBytes   = 64 << 10
	maxUploadBytes = 8 << 20
	// cookieLife is the longest that browsers keep a cookie. The front page renews it.
	cookieLife = 400 * 24 * time.Hour
)

var (
	errLargeForm = domain.Errorf(domain.CodeTooLarge, "This form takes at most %d KiB.", maxFormBytes>>10)
	errLargeFile = domain.Errorf(domain.CodeTooLarge, "This form takes a file of at most %d MiB. Use the import command for a larger one.", maxUploadBytes>>20)
)

// visit is one request for a page. Templates see its exported part.
type visit struct {
	c     *gin.Context
	ctx   context.Context
	site  *Site
	token string

	Me      domain.Player // zero for a visitor
	Problem wire.Problem  // why a request was refused, if it was
	Notice  string
}

// admit finds the visitor and reads their form. It reports false, with or without
// an error, if the handler must not run.
func (v *visit) admit(who access) (bool, error) {
	if err := v.recognise(); err != nil {
		return false, err
	}
	posted := v.c.Request.Method == http.MethodPost
	if posted && v.site.origins.Check(v.c.Request) != nil {
		return false, domain.Errorf(domain.CodeForbidden, "This form was sent from another site, so nothing was done.")
	}
	if !v.LoggedIn() && (who == member || who == leaver || who == reader && v.site.cfg.Private) {
		return false, v.redirect("/login?next=" + url.QueryEscape(v.Here()))
	}
	if !posted {
		return true, nil
	}
	err := v.readForm()
	switch {
	case err != nil || who == leaver:
	case v.LoggedIn():
		err = v.site.service.AdmitWrite(v.Me, v.c.ClientIP())
	case who == newcomer:
		err = v.signUp()
	}
	return err == nil, err
}

// recognise reads the cookie. One that no longer works makes a visitor.
func (v *visit) recognise() error {
	token, _ := v.c.Cookie(wire.TokenCookie) // Without a cookie it is empty.
	if token == "" {
		return nil
	}
	me, err := v.site.service.Authenticate(v.ctx, token)
	switch domain.CodeOf(err) {
	case domain.CodeUnauthorized:
		v.setLogin(domain.Login{})
	case domain.CodeForbidden:
		v.Notice = err.Error()
	default:
		v.Me, v.token = me, token
		return err
	}
	return nil
}

func (v *visit) readForm() error {
	r, limit := v.c.Request, int64(maxFormBytes)
	parse, tooLarge := r.ParseForm, errLargeForm
	if v.c.FullPath() == "/import" {
		limit += maxUploadBytes
		parse, tooLarge = func() error { return r.ParseMultipartForm(limit) }, errLargeFile
	}
	r.Body = http.MaxBytesReader(v.c.Writer, r.Body, limit)
	err := parse()
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	}
	if err != nil {
		return domain.Errorf(domain.CodeInvalidRequest, "The form did not arrive whole. Send it again.")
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
func (v *visit) setLogin(login domain.Login) {
	v.Me, v.token = login.Player, login.Token
	age := int(cookieLife.Seconds())
	if login.Token == "" {
		age = -1
	}
	http.SetCookie(v.c.Writer, &http.Cookie{ //nolint:gosec // Secure is set wherever there is HTTPS.
		Name: wire.TokenCookie, Value: login.Token, Path: "/", MaxAge: age,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.secure(),
	})
}

// secure believes anyone's X-Forwarded-Proto: a false one harms only its sender.
func (v *visit) secure() bool {
	return v.c.Request.TLS != nil || strings.HasPrefix(strings.ToLower(v.c.GetHeader("X-Forwarded-Proto")), "https")
}

func (v *visit) login() domain.Login { return domain.Login{Player: v.Me, Token: v.token} }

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

// query reads the address's parameters. Pages let unknown ones pass, since shared
// links collect them.
func (v *visit) query() *params.Reader { return params.Parse(v.c.Request.URL.RawQuery) }

func (v *visit) form() *params.Reader { return params.Parse(v.c.Request.PostForm.Encode()) }

// LoggedIn reports whether the visitor has an account.
func (v *visit) LoggedIn() bool { return v.Me.Key != 0 }

// MayRead reports whether the visitor may see games and players.
func (v *visit) MayRead() bool { return v.LoggedIn() || !v.site.cfg.Private }

// NeedsInvite reports whether sign-up needs an invite code.
func (v *visit) NeedsInvite() bool { return v.site.cfg.Invite }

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
	case path == "/login" || path == "/signup":
		return v.next()
	case v.c.Request.Method == http.MethodGet && v.c.FullPath() != "":
		return v.c.Request.URL.RequestURI()
	case v.c.Param("id") != "":
		return gamePath(v.c.Param("id"))
	}
	return "/"
}

// next is where to go after logging in. It is always on this site. Browsers read a
// backslash as a slash and drop control characters, and a redirect's path is cleaned
// together with its fragment, so these are refused anywhere in it.
func (v *visit) next() string {
	to := v.Field("next")
	odd := strings.ContainsFunc(to, func(r rune) bool { return r == '\\' || r == '#' || unicode.IsControl(r) })
	if _, err := url.Parse(to); err != nil || odd || !strings.HasPrefix(to, "/") || strings.HasPrefix(to, "//") {
		return "/"
	}
	return to
}

// Origin is the scheme and host under which the visitor reached the server.
func (v *visit) Origin() string {
	if v.secure() {
		return "https://" + v.c.Request.Host
	}
	return "http://" + v.c.Request.Host
}

// In reports whether this page is the one at path.
func (v *visit) In(path string) bool { return v.c.Request.URL.Path == path }
