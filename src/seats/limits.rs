//! The stated limits of the seats. A request past one is refused before the GM's screen hears of
//! it.

use std::time::Duration;

use super::rate::Pace;

pub const SEATS: usize = 16;
pub const CONNECTIONS: usize = 64;
/// Bytes in a request's headers, and again in its body.
pub const REQUEST: usize = 8 << 10;
/// For a request's headers to arrive, and again for its body.
pub const ARRIVAL: Duration = Duration::from_secs(5);
/// How long a page is kept waiting for news, before it is told that there is none.
pub const POLL: Duration = Duration::from_secs(25);
/// For a whole connection, so that one that never reads its answer still ends.
pub const CONNECTION: Duration = Duration::from_secs(45);

/// How often to look whether this computer still has the seats' address.
pub const ADDRESS_CHECK: Duration = Duration::from_secs(5);

/// Phones that wait to be let in, in all and from one address. Behind a tunnel, addresses are not
/// known.
pub const APPLICANTS: usize = 8;
pub const APPLICANTS_AT_ONE_ADDRESS: usize = 4;
/// How long a request to join stands.
pub const APPLICATION: Duration = Duration::from_secs(180);
/// Requests to join from one address. Those that the GM approves do not count.
pub const JOINING: Pace = Pace { burst: 6, then_every: Duration::from_secs(10) };
/// Requests from one seat, other than for a safety tool.
pub const ACTING: Pace = Pace { burst: 30, then_every: Duration::from_millis(200) };

/// Characters in a player's note, and notes with one person.
pub const NOTE: usize = 1000;
pub const NOTES: usize = 200;
