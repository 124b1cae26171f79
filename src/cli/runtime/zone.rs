//! The time zone in which a screen shows the log.

use std::{env, fs};

use jiff::tz::TimeZone;

/// To learn the zone's name, which nothing here needs, jiff would first list every zone that the
/// system has. That takes as long as opening a campaign.
pub(super) fn local() -> TimeZone {
    let path = Some("/etc/localtime").filter(|_| cfg!(unix) && env::var_os("TZ").is_none());
    let zone = path.and_then(|path| TimeZone::tzif("Local", &fs::read(path).ok()?).ok());
    zone.unwrap_or_else(TimeZone::system)
}
