//! A real Chromium, driven through its DevTools pipe, and pointed at nothing but loopback.
//!
//! With `STAKES_PICTURES=FOLDER`, each picture that a test takes is saved there, light and dark.

use std::{
    env,
    fs::File,
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    rc::Rc,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{pty::eventually, support};

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// Presses the enabled button whose words start so, once nothing is over it. It does so in the same
/// breath, as news from the table may move the button.
const TAP: &str = "(label, within) => {
    const all = [...document.querySelectorAll(`${within} button, ${within} summary`)];
    const it = all.find((it) => it.textContent.startsWith(label) && !it.disabled && it.offsetWidth);
    if (!it || document.body.hasAttribute('aria-busy')) return false;
    it.scrollIntoView({ block: 'center' });
    const box = it.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    return it.contains(document.elementFromPoint(x, y)) && (it.click(), true);
}";

/// Whether these words are on the screen as it stands, with nothing over them.
const IS_IN_SIGHT: &str = "(words) => [...document.querySelectorAll('body, body *')]
    .filter((it) => it.textContent.includes(words))
    .filter((it) => ![...it.children].some((child) => child.textContent.includes(words)))
    .some((it) => {
        const box = it.getClientRects()[0] ?? new DOMRect();
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return box.height > 0 && (it.contains(hit) || it.id === 'toast');
    })";

/// What would make a page hard to use: a sideways scroll, a small control or one with no label.
const FAULTS: &str = "[
    [...document.querySelectorAll('html, main')].some((it) => it.scrollWidth > it.clientWidth)
        && 'it scrolls sideways',
    ...[...document.querySelectorAll('button, input, textarea')].filter((it) => it.offsetWidth)
        .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44
            || !(it.textContent || it.labels[0]))
        .map((it) => it.outerHTML),
].filter(Boolean)";

#[derive(Clone)]
pub struct Browser(Rc<std::cell::RefCell<Pipe>>);

struct Pipe {
    chromium: Child,
    answers: BufReader<ChildStdout>,
    sent: u64,
    _profile: TempDir,
}

/// A tab with storage of its own, as a phone has.
pub struct Tab {
    browser: Browser,
    session: Value,
}

impl Browser {
    pub fn start(test: &str) -> Option<Self> {
        let is_there = |name: &&str| Command::new(name).arg("--version").output().is_ok();
        let Some(program) = ["chromium", "chromium-browser"].into_iter().find(is_there) else {
            support::skip(test, "chromium");
            return None;
        };
        let profile = TempDir::new().unwrap();
        // Its pipe is descriptors 3 and 4.
        let mut chromium = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", program])
            .args(FLAGS)
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(chromium.stdout.take().unwrap());
        Some(Self(Rc::new(Pipe { chromium, answers, sent: 0, _profile: profile }.into())))
    }

    pub fn open(&self, url: &str, (width, height): (u16, u16)) -> Tab {
        let call = |method, params| self.call(&Value::Null, method, params);
        let mut target = call("Target.createBrowserContext", json!({}));
        target["url"] = "about:blank".into();
        let mut target = call("Target.createTarget", target);
        target["flatten"] = true.into();
        let session = call("Target.attachToTarget", target)["sessionId"].take();
        let tab = Tab { browser: self.clone(), session };
        let size = json!({
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 800
        });
        tab.call("Emulation.setDeviceMetricsOverride", size);
        tab.call("Runtime.enable", json!({}));
        tab.call("Page.enable", json!({}));
        tab.call("Page.navigate", json!({ "url": url }));
        tab
    }

    fn call(&self, session: &Value, method: &str, params: Value) -> Value {
        let pipe = &mut *self.0.borrow_mut();
        pipe.sent += 1;
        let mut message = json!({ "id": pipe.sent, "method": method, "params": params });
        if !session.is_null() {
            message["sessionId"] = session.clone();
        }
        let input = pipe.chromium.stdin.as_mut().unwrap();
        input.write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let bytes = (&mut pipe.answers).split(0).next().expect("chromium has ended").unwrap();
            let mut answer: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(answer["method"] != "Runtime.exceptionThrown", "the page threw {answer:#}");
            if answer["id"] == pipe.sent {
                return answer["result"].take();
            }
        }
    }
}

impl Drop for Pipe {
    /// It quits, with all its processes, when its pipe closes.
    fn drop(&mut self) {
        drop(self.chromium.stdin.take());
        drop(io::copy(&mut self.answers, &mut io::sink()));
        drop(self.chromium.wait());
    }
}

impl Tab {
    pub fn text(&self) -> String {
        self.evaluate("document.body?.innerText").as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        let is_there = || self.text().to_lowercase().contains(&text.to_lowercase());
        assert!(eventually(is_there), "no {text:?} in\n{}", self.text());
        self
    }

    /// It is in sight with no scrolling.
    #[track_caller]
    pub fn shows(&self, words: &str) -> &Self {
        let is_in_sight = || self.evaluate(&format!("({IS_IN_SIGHT})({})", json!(words))) == true;
        assert!(eventually(is_in_sight), "{words:?} is not in sight in\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn shows_within(&self, selector: &str, words: &str) -> &Self {
        let text = || self.evaluate(&format!("document.querySelector('{selector}')?.innerText"));
        assert!(eventually(|| text().to_string().contains(words)), "{selector} has {}", text());
        self
    }

    /// The one picture on the page has this size in its file, and is drawn at least so wide.
    #[track_caller]
    pub fn draws(&self, (width, height): (u16, u16), least: u16) -> &Self {
        let sizes = "[...document.images].map((it) => [it.naturalWidth, it.naturalHeight,
            Math.floor(Math.min(it.width, it.height * it.naturalWidth / it.naturalHeight))])";
        let is_drawn = || match self.evaluate(sizes).as_array().map(Vec::as_slice) {
            Some([one]) => {
                one[0] == width && one[1] == height && one[2].as_u64() >= Some(least.into())
            }
            _ => false,
        };
        assert!(eventually(is_drawn), "{} in\n{}", self.evaluate(sizes), self.text());
        self
    }

    #[track_caller]
    pub fn draws_nothing(&self) -> &Self {
        assert!(eventually(|| self.evaluate("document.images.length") == 0), "a picture stays");
        self
    }

    pub fn scrolls_to(&self, selector: &str) -> &Self {
        self.evaluate(&format!("document.querySelector('{selector}').scrollIntoView()"));
        self
    }

    /// The browser's own Back.
    pub fn goes_back(&self) -> &Self {
        self.evaluate("history.back()");
        assert!(eventually(|| self.evaluate("history.state === null") == true));
        self
    }

    /// Both taps land before the table has answered the first.
    pub fn taps_twice(&self, label: &str) -> &Self {
        let tap = format!("({TAP})({}, 'body')", json!(label));
        let again = "document.addEventListener('click',
            ({ target }) => setTimeout(() => target.click()), { once: true })";
        self.evaluate(again);
        assert!(eventually(|| self.evaluate(&tap) == true), "no {label:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn loses(&self, text: &str) -> &Self {
        assert!(eventually(|| !self.text().contains(text)), "{text:?} is in\n{}", self.text());
        self
    }

    /// One button after another, each where a thumb would find it.
    #[track_caller]
    pub fn taps(&self, labels: &[&str]) -> &Self {
        for label in labels {
            self.tap_within("body", label);
        }
        self
    }

    /// A tap, and another on the first choice of the question that it brings, as soon as that shows.
    pub fn double_taps(&self, label: &str) -> &Self {
        self.evaluate(
            "new MutationObserver((_, self) => {
                self.disconnect();
                document.querySelector('dialog button.wide').click();
            }).observe(document.querySelector('dialog'), { attributeFilter: ['open'] })",
        );
        self.taps(&[label])
    }

    /// The next request reaches the table, and its reply is lost.
    pub fn loses_a_reply(&self) -> &Self {
        self.evaluate(
            "((real) => window.fetch = async (path, options) => {
                if (path !== '/ask') return real(path, options);
                window.fetch = real;
                await real(path, options);
                throw new Error('lost');
            })(window.fetch.bind(window))",
        );
        self
    }

    #[track_caller]
    pub fn has_typed(&self, text: &str) -> &Self {
        let typed = || self.evaluate("document.querySelector('textarea')?.value");
        assert!(eventually(|| typed() == text), "{} is typed", typed());
        self
    }

    /// Gives the faces of real dice, in the dialog that is open.
    #[track_caller]
    pub fn faces(&self, faces: &[u16]) -> &Self {
        for (place, face) in faces.iter().enumerate() {
            let keypad = format!("dialog fieldset:nth-of-type({})", place + 1);
            self.tap_within(&keypad, &face.to_string());
        }
        self
    }

    #[track_caller]
    pub fn picks(&self, label: &str) -> &Self {
        self.tap_within("dialog", label);
        self
    }

    #[track_caller]
    pub fn types(&self, text: &str) -> &Self {
        let focus =
            "((it) => (it?.focus(), !!it))(document.querySelector('dialog[open] input, textarea'))";
        assert!(eventually(|| self.evaluate(focus) == true), "no field in\n{}", self.text());
        self.call("Input.insertText", json!({ "text": text }));
        self
    }

    /// Wait to see the last tap's result first: the reply to a tap comes before the table's news,
    /// and a page that loads between the two is out of date.
    pub fn reload(&self) -> &Self {
        self.evaluate("document.getElementById('page').replaceChildren()");
        self.call("Page.reload", json!({}));
        self
    }

    /// The script runs before the page's own, to make it another sort of browser.
    pub fn reload_after(&self, script: &str) -> &Self {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
        self.reload()
    }

    /// As a phone does when its screen goes off, or comes back on.
    pub fn sleep(&self, is_asleep: bool) -> &Self {
        self.evaluate(&format!(
            "Object.defineProperty(document, 'hidden',
                 {{ value: {is_asleep}, configurable: true }});
            document.dispatchEvent(new Event('visibilitychange'))"
        ));
        self
    }

    /// Checks that the page is fit for a thumb.
    #[track_caller]
    pub fn picture(&self, name: &str) -> &Self {
        assert_eq!(self.evaluate(FAULTS), json!([]), "in {name}");
        let Some(folder) = env::var_os("STAKES_PICTURES") else { return self };
        for scheme in ["dark", "light"] {
            self.save(scheme, &Path::new(&folder).join(format!("{name}-{scheme}.png")));
        }
        self
    }

    /// The README's picture, which varies too much with the fonts to be checked as the others are.
    pub fn portrait(&self) -> &Self {
        if env::var_os("STAKES_BLESS").is_some() {
            self.save("dark", &crate::docs::root().join("docs/pictures/seat.png"));
        }
        self
    }

    fn save(&self, scheme: &str, path: &Path) {
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
        let picture = self.call("Page.captureScreenshot", json!({}))["data"].take();
        let file = File::create(path).unwrap();
        let mut decoder =
            Command::new("base64").arg("-d").stdin(Stdio::piped()).stdout(file).spawn().unwrap();
        decoder.stdin.take().unwrap().write_all(picture.as_str().unwrap().as_bytes()).unwrap();
        decoder.wait().unwrap();
    }

    /// Waits for the reply, so that no later step overtakes this one while the GM's disk is slow.
    #[track_caller]
    fn tap_within(&self, within: &str, label: &str) {
        let tap = format!("({TAP})({}, {})", json!(label), json!(within));
        assert!(
            eventually(|| self.evaluate(&tap) == true),
            "no button {label:?} in\n{}",
            self.text()
        );
        let is_answered = || self.evaluate("!document.body.hasAttribute('aria-busy')") == true;
        assert!(eventually(is_answered), "no reply to {label:?} in\n{}", self.text());
    }

    fn evaluate(&self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true });
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    fn call(&self, method: &str, params: Value) -> Value {
        self.browser.call(&self.session, method, params)
    }
}
