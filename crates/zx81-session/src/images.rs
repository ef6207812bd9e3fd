//! PNG files of the television's picture and the printer's paper.

use zx81::{Picture, PrintedRow};

use crate::{About, Result};

/// One image pixel for each of the picture's.
pub fn of_picture(picture: &Picture) -> Result<Vec<u8>> {
    black_on_white(picture.bits(), Picture::WIDTH).about("the picture")
}

/// A PNG cannot be empty, so paper with nothing on it is one blank row.
pub fn of_paper(paper: &[PrintedRow]) -> Result<Vec<u8>> {
    let blank = [PrintedRow::default()];
    black_on_white(
        if paper.is_empty() { &blank } else { paper }.as_flattened(),
        8 * size_of::<PrintedRow>(),
    )
    .about("the paper")
}

fn black_on_white(bits: &[u8], width: usize) -> Result<Vec<u8>, png::EncodingError> {
    let grey =
        |byte: &u8| [7, 6, 5, 4, 3, 2, 1, 0].map(|bit| if byte >> bit & 1 == 1 { 0 } else { 0xFF });
    let pixels: Vec<u8> = bits.iter().flat_map(grey).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
