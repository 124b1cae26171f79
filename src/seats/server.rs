//! The web server, on a thread of its own.
//!
//! Invariant: a connection carries one request and has a deadline. A token is read only from a
//! header, and nothing allows another origin, so a page elsewhere can neither ask nor read.

use std::{
    convert::Infallible,
    io,
    net::{self, IpAddr},
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    Method, StatusCode,
    body::{Body, Bytes, Incoming},
    header::{self, HeaderName, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::de::DeserializeOwned;
use tokio::{
    net::TcpListener,
    sync::{Semaphore, oneshot},
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::{
    guests::{Denial, Guests, json},
    limits,
    network::{Endpoint, Hosts, has_address},
    protocol::{Application, Joined, Outcome},
    register::TokenHash,
};
use crate::table::Picture;

macro_rules! file_of_the_page {
    ($path:literal, $kind:expr) => {
        ($path, $kind, include_str!(concat!("../../assets/seats", $path)))
    };
}

/// Each file of the page: its path, its type and its text.
pub const PAGE: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("../../assets/seats/index.html")),
    file_of_the_page!("/page.css", "text/css; charset=utf-8"),
    file_of_the_page!("/connection.js", SCRIPT),
    file_of_the_page!("/dialog.js", SCRIPT),
    file_of_the_page!("/dom.js", SCRIPT),
    file_of_the_page!("/handouts.js", SCRIPT),
    file_of_the_page!("/notes.js", SCRIPT),
    file_of_the_page!("/page.js", SCRIPT),
    file_of_the_page!("/parts.js", SCRIPT),
    file_of_the_page!("/phone.js", SCRIPT),
    file_of_the_page!("/play.js", SCRIPT),
    file_of_the_page!("/safety.js", SCRIPT),
    file_of_the_page!("/start.js", SCRIPT),
    file_of_the_page!("/taking.js", SCRIPT),
    file_of_the_page!("/television.js", SCRIPT),
];
const SCRIPT: &str = "text/javascript; charset=utf-8";
const JSON: &str = "application/json";
/// The version of the snapshot that is sent, or that a phone already has.
const VERSION: HeaderName = HeaderName::from_static("stakes-version");
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// How long to wait when a connection cannot be taken, as with no file handles left.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

/// A status, and words for the player.
struct Failure(StatusCode, &'static str);

const WITHDRAWN: Failure = Failure(StatusCode::NOT_FOUND, "The GM is not showing that");

/// Serves until it is dropped, and the port is free once it has been.
pub(super) struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

struct Site {
    guests: Arc<Guests>,
    hosts: Hosts,
    /// Every request then comes from the tunnel's own address.
    is_behind_tunnel: bool,
}

impl Server {
    pub fn start(
        listener: net::TcpListener,
        endpoint: &Endpoint,
        guests: Arc<Guests>,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        runtime.spawn(watch_address(endpoint.own_address(), guests.clone()));
        let site =
            Site { guests, hosts: endpoint.hosts(), is_behind_tunnel: endpoint.url.is_some() };
        runtime.spawn(accept(listener, Arc::new(site)));
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || drop(runtime.block_on(stopped)))?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}

/// A laptop that moves to another network goes on listening at the old address, with no error.
async fn watch_address(address: IpAddr, guests: Arc<Guests>) {
    loop {
        sleep(limits::ADDRESS_CHECK).await;
        guests.set_address_gone(!has_address(address));
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        let Ok(place) = places.clone().try_acquire_owned() else { continue };
        let site = site.clone();
        tokio::spawn(async move {
            drop(stream.set_nodelay(true));
            let service = service_fn(|request| async {
                let response = site.answer(request, peer.ip()).await;
                Ok::<_, Infallible>(response.unwrap_or_else(Failure::response))
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(limits::ARRIVAL)
                .max_buf_size(limits::REQUEST)
                .keep_alive(false)
                .serve_connection(TokioIo::new(stream), service);
            drop((timeout(limits::CONNECTION, connection).await, place));
        });
    }
}

impl Site {
    async fn answer(&self, request: Request, peer: IpAddr) -> Result<Response, Failure> {
        let is_ours = |host: Option<&str>| host.is_some_and(|it| self.hosts.accepts(it));
        let origin = text_of(&request, header::ORIGIN);
        if !is_ours(text_of(&request, header::HOST))
            || origin.is_some_and(|it| !is_ours(it.split_once("://").map(|(_, host)| host)))
        {
            let advice = "Open the address that the players' screen shows";
            return Err(Failure(StatusCode::FORBIDDEN, advice));
        }
        let file = PAGE.iter().find(|(path, ..)| *path == request.uri().path());
        match (request.method(), request.uri().path(), file) {
            (&Method::GET, _, Some(&(_, SCRIPT, text))) => {
                Ok(response(SCRIPT, without_jsdoc(text)))
            }
            (&Method::GET, _, Some(&(_, kind, text))) => Ok(response(kind, text)),
            (&Method::GET, "/lobby", _) => Ok(response(JSON, json(&self.guests.lobby()))),
            (&Method::GET, "/view", _) => self.poll(&request).await,
            (&Method::GET, path, _) if let Some(id) = path.strip_prefix("/handout/") => {
                let library = self.guests.library(&token(&request)?)?.ok_or(WITHDRAWN)?;
                Ok(response(JSON, json(&library.handouts.get(id).ok_or(WITHDRAWN)?)))
            }
            (&Method::GET, path, _) if let Some(name) = path.strip_prefix("/picture/") => {
                self.picture(token(&request)?, name).await
            }
            (&Method::POST, "/join", _) => self.join(read(request).await?, peer),
            (&Method::POST, "/ask", _) => {
                let seat = token(&request)?;
                let reply = self.guests.ask(seat, read(request).await?)?.await;
                Ok(response(JSON, json(&reply.or(Err(Denial::NoSeat))?)))
            }
            _ => Err(Failure(StatusCode::NOT_FOUND, "There is no such page")),
        }
    }

    fn join(&self, Application { who }: Application, peer: IpAddr) -> Result<Response, Failure> {
        let token = self.guests.apply(who, Some(peer).filter(|_| !self.is_behind_tunnel))?;
        let (guests, hash) = (self.guests.clone(), TokenHash::of(&token));
        tokio::spawn(async move {
            sleep(limits::APPLICATION).await;
            guests.expire(&hash);
        });
        Ok(response(JSON, json(&Joined { token })))
    }

    /// One that is secret is answered as one that there never was.
    async fn picture(&self, seat: TokenHash, name: &str) -> Result<Response, Failure> {
        let library = self.guests.library(&seat)?.ok_or(WITHDRAWN)?;
        let picture = Picture::try_from(name.to_owned()).ok();
        let picture = picture.filter(|&picture| library.shows(seat, picture)).ok_or(WITHDRAWN)?;
        // Reading it here would hold up every seat's taps.
        let bytes = spawn_blocking(move || library.folder.read_picture(picture).ok()).await;
        Ok(response(picture.media_type(), bytes.ok().flatten().ok_or(WITHDRAWN)?))
    }

    /// Answers as soon as the phone's snapshot is not the one that it has.
    async fn poll(&self, request: &Request) -> Result<Response, Failure> {
        let (mut snapshots, known) =
            (self.guests.follow(&token(request)?)?, text_of(request, VERSION));
        let news = snapshots.wait_for(|it| !it.body.is_empty() && Some(&*it.version) != known);
        let Ok(snapshot) = timeout(limits::POLL, news).await else {
            let mut nothing = response(JSON, "");
            *nothing.status_mut() = StatusCode::NO_CONTENT;
            return Ok(nothing);
        };
        let snapshot = snapshot.or(Err(Denial::NoSeat))?;
        let mut response = response(JSON, snapshot.body.clone());
        response.headers_mut().extend(snapshot.version.parse().ok().map(|it| (VERSION, it)));
        Ok(response)
    }
}

/// A script's types are for its checker, and are a fifth of its size.
fn without_jsdoc(script: &str) -> String {
    let mut pieces = script.split("/**");
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1))).collect()
}

fn text_of(request: &Request, header: HeaderName) -> Option<&str> {
    request.headers().get(header).map(|value| value.to_str().unwrap_or_default())
}

fn token(request: &Request) -> Result<TokenHash, Denial> {
    let token = text_of(request, header::AUTHORIZATION).and_then(|it| it.strip_prefix("Bearer "));
    token.map(TokenHash::of).ok_or(Denial::NoSeat)
}

/// A form on another site cannot send this type without asking first, which is refused.
async fn read<T: DeserializeOwned>(request: Request) -> Result<T, Failure> {
    let garbled = Failure(StatusCode::BAD_REQUEST, "That was not understood; reload the page");
    let too_long = Failure(StatusCode::PAYLOAD_TOO_LARGE, "That is too long; shorten it");
    if text_of(&request, header::CONTENT_TYPE) != Some(JSON) {
        return Err(garbled);
    }
    if request.body().size_hint().lower() > limits::REQUEST as u64 {
        return Err(too_long);
    }
    let body = Limited::new(request.into_body(), limits::REQUEST).collect();
    match timeout(limits::ARRIVAL, body).await {
        Err(_) => Err(Failure(StatusCode::REQUEST_TIMEOUT, "That took too long; try again")),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(too_long),
        Ok(Err(_)) => Err(garbled),
        Ok(Ok(body)) => serde_json::from_slice(&body.to_bytes()).or(Err(garbled)),
    }
}

fn response(kind: &'static str, body: impl Into<Bytes>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let mut response = Response::new(Full::new(body.into()));
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

impl Failure {
    fn response(self) -> Response {
        let mut response = response(JSON, json(&Outcome::refused(self.1)));
        *response.status_mut() = self.0;
        response
    }
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::NoSeat => Self(StatusCode::UNAUTHORIZED, "This phone has no seat; ask to join"),
            Denial::NoSuchCharacter => {
                Self(StatusCode::CONFLICT, "That character is not at this table; pick another")
            }
            Denial::Full => {
                Self(StatusCode::CONFLICT, "Every seat is taken; ask the GM to revoke an old one")
            }
            Denial::TooOften => {
                Self(StatusCode::TOO_MANY_REQUESTS, "Too many at once; wait a little and try again")
            }
        }
    }
}
