//! A picture, which the campaign knows by its content's hash. It holds none of its bytes.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Id, Name, is_default};

/// It is written as the name of its file in the campaign's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture {
    hash: [u8; 16],
    format: PictureFormat,
}

impl Picture {
    /// Stands for one wherever it cannot be drawn.
    pub const MENTION: &str = "(A picture)";

    pub fn of(bytes: &[u8], format: PictureFormat) -> Self {
        let digest = Sha256::digest(bytes);
        Self { hash: std::array::from_fn(|place| digest[place]), format }
    }

    pub fn is_of(self, bytes: &[u8]) -> bool {
        Self::of(bytes, self.format) == self
    }

    pub fn media_type(self) -> &'static str {
        self.format.media_type()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PictureFormat {
    Png,
    Jpeg,
    WebP,
    Gif,
}

impl PictureFormat {
    const ALL: [Self; 4] = [Self::Png, Self::Jpeg, Self::WebP, Self::Gif];

    fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
            Self::WebP => "image/webp",
            Self::Gif => "image/gif",
        }
    }

    fn extension(self) -> &'static str {
        self.media_type().trim_start_matches("image/")
    }
}

/// A picture as the GM knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub picture: Picture,
    /// Of the file that it came from.
    pub name: Name,
    /// Starting its scene does not show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits: bool,
}

/// A scene's picture, as players were shown it. Hiding or striking its line of the log takes it
/// back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShownPicture {
    pub line: Id,
    pub picture: Picture,
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}.{}", u128::from_be_bytes(self.hash), self.format.extension())
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        picture.to_string()
    }
}

impl TryFrom<String> for Picture {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<Self, Self::Error> {
        let read = |(hash, extension): (&str, &str)| {
            let format = PictureFormat::ALL.into_iter().find(|it| it.extension() == extension)?;
            Some(Self { hash: u128::from_str_radix(hash, 16).ok()?.to_be_bytes(), format })
        };
        let picture = name.split_once('.').and_then(read).filter(|it| it.to_string() == name);
        picture.ok_or("this is not the name of a file in `pictures`; `picture` brings one in")
    }
}
