//! Telling a picture by its content, and leaving out all that is not the picture.
//!
//! A photograph may say where and when it was taken, or hold a thumbnail from before it was cropped.
//! A drawing may hold its file's name or its layers' names.
//!
//! Invariant: only what is known to be needed for drawing is kept, and no pixel is changed.

use std::error::Error;

use img_parts::{
    Bytes, DynImage, ImageEXIF,
    jpeg::{Jpeg, JpegSegment, markers},
};

use crate::table::PictureFormat;

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

const PNG_CHUNKS: [&[u8; 4]; 13] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
    b"acTL", b"fcTL", b"fdAT",
];
const WEBP_CHUNKS: [&[u8; 4]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP"];
/// The length of a JFIF header with no thumbnail.
const BARE_JFIF: usize = 14;

/// `None` if it is in no format that is known, and an error if it is damaged.
pub(super) fn stripped(bytes: Vec<u8>) -> Result<Option<(PictureFormat, Vec<u8>)>> {
    let bytes = Bytes::from(bytes);
    if let Ok(gif) = read_gif(&bytes) {
        return Ok(Some((PictureFormat::Gif, frames_of(gif)?)));
    }
    let Some(mut image) = DynImage::from_bytes(bytes)? else { return Ok(None) };
    image.dimensions().ok_or("it has no size")?;
    let orientation = image.exif().and_then(orientation_of);
    let format = match &mut image {
        DynImage::Png(png) => {
            png.chunk_by_type(*b"IEND").ok_or("it is cut short")?;
            png.chunks_mut().retain(|chunk| PNG_CHUNKS.contains(&&chunk.kind()));
            PictureFormat::Png
        }
        DynImage::WebP(webp) => {
            webp.chunks_mut().retain(|chunk| WEBP_CHUNKS.contains(&&chunk.id()));
            PictureFormat::WebP
        }
        DynImage::Jpeg(jpeg) => {
            jpeg.segments_mut().retain(is_needed);
            *jpeg = without_trailer(jpeg)?;
            PictureFormat::Jpeg
        }
    };
    image.set_exif(orientation);
    Ok(Some((format, image.encoder().bytes().into())))
}

fn is_needed(segment: &JpegSegment) -> bool {
    match segment.marker() {
        markers::APP0 => segment.contents().len() == BARE_JFIF,
        markers::APP2 => segment.contents().starts_with(b"ICC_PROFILE\0"),
        // Adobe's says how the colours are coded.
        markers::APP14 => segment.contents().starts_with(b"Adobe"),
        markers::APP1..=markers::APP15 | markers::COM => false,
        _ => true,
    }
}

/// A phone puts further photographs, and even a film, after the end of the first.
fn without_trailer(jpeg: &Jpeg) -> Result<Jpeg> {
    let headers = 2 + jpeg.segments().iter().map(JpegSegment::len).sum::<usize>();
    let bytes = jpeg.clone().encoder().bytes();
    let end = bytes.windows(2).skip(headers).position(|pair| pair == [markers::P, markers::EOI]);
    Ok(Jpeg::from_bytes(bytes.slice(..headers + end.ok_or("it is cut short")? + 2))?)
}

/// Exif data that says only which way up the picture is, if that is not as it is stored.
fn orientation_of(data: Bytes) -> Option<Bytes> {
    let mut reader = exif::Reader::new();
    let all = reader.continue_on_error(true).read_raw(data.into());
    let all = all.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let field = all.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    field.value.get_uint(0).filter(|&way| way != 1)?;
    let (mut writer, mut kept) = (exif::experimental::Writer::new(), std::io::Cursor::new(vec![]));
    writer.push_field(field);
    writer.write(&mut kept, false).ok()?;
    Some(kept.into_inner().into())
}

fn read_gif(bytes: &[u8]) -> Result<gif::Decoder<&[u8]>, gif::DecodingError> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.read_info(bytes)
}

fn frames_of(mut gif: gif::Decoder<&[u8]>) -> Result<Vec<u8>> {
    let palette = gif.global_palette().unwrap_or_default();
    let mut copy = gif::Encoder::new(Vec::new(), gif.width(), gif.height(), palette)?;
    copy.set_repeat(gif.repeat())?;
    while let Some(frame) = gif.read_next_frame()? {
        copy.write_lzw_pre_encoded_frame(frame)?;
    }
    Ok(copy.into_inner()?)
}
