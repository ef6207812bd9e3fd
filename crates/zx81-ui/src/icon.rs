//! The application's icon: the K cursor on a black case with a red stripe.

/// The icon's width and height in pixels.
pub const ICON_SIZE: usize = 64;

const DRAWING: [&str; 16] = [
    " ############## ",
    "################",
    "##............##",
    "##..########..##",
    "##..#.###.##..##",
    "##..#.##.###..##",
    "##..#...####..##",
    "##..#.##.###..##",
    "##..#.###.##..##",
    "##..#.####.#..##",
    "##..########..##",
    "##............##",
    "################",
    "##============##",
    "################",
    " ############## ",
];

/// The icon's pixels as `0xAARRGGBB`, row by row.
pub fn icon() -> Vec<u32> {
    let scale = ICON_SIZE / DRAWING.len();
    let pixel = |place: usize| match DRAWING[place / ICON_SIZE / scale].as_bytes()
        [place % ICON_SIZE / scale]
    {
        b'#' => 0xFF_1A_1C_20,
        b'.' => 0xFF_EC_EA_E4,
        b'=' => 0xFF_D2_30_28,
        _ => 0,
    };
    (0..ICON_SIZE * ICON_SIZE).map(pixel).collect()
}
