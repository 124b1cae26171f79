//! What the seats keep from one evening to the next. These types are the body of `seats.ron`.
//!
//! Invariant: a token is kept only as its hash, and nothing says who used a safety tool.

use std::net::SocketAddr;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    campaign::view::{Asked, PrivateNote, Ticket},
    table::{Id, is_default},
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Register {
    /// A phone keeps its token under this, so that it can have a seat in several campaigns.
    pub table: String,
    /// Where they were last served. A phone forgets its seat if that changes.
    pub socket: Option<SocketAddr>,
    pub seats: Vec<(TokenHash, Ticket)>,
    pub notes: Vec<PrivateNote>,
    /// Characters who are gone, each with the one that their player went on to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub successors: Vec<(Id, Id)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked: Asked,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct TokenHash(String);

impl Register {
    pub fn new() -> Self {
        Self { table: unguessable(), ..Self::default() }
    }
}

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(digest(token))
    }
}

/// 128 bits from the system's generator, and never from the dice, which `--seed` makes repeatable.
pub(super) fn unguessable() -> String {
    format!("{:032x}", rand::rng().random::<u128>())
}

pub(super) fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
