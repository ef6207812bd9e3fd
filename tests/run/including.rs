//! Listings that include machine code from a file.

use crate::support::{assert_refused, folder_with, run_in, succeeded};

#[test]
fn a_listing_includes_files_from_its_own_folder_only() {
    let folder = folder_with(&[("secret", b"mine")]);
    let inner = folder.path().join("game");
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(inner.join("code.bin"), [0x01, 0x41, 0x00, 0xC9]).unwrap();
    let run_including = |name: &str| {
        let listing = format!("1 REM [!include {name}]\n2 PRINT USR 16514");
        std::fs::write(inner.join("a.bas"), listing).unwrap();
        run_in(&folder, "run game/a.bas --headless", "")
    };
    assert!(succeeded(&run_including("code.bin")).starts_with("65\n"));
    assert_refused(&run_including("other.bin"), &["a.bas:1:7", "no such file"]);
    let secret = folder.path().join("secret");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, inner.join("link")).unwrap();
    let link = cfg!(unix).then_some("link");
    for name in ["../secret", secret.to_str().unwrap()]
        .into_iter()
        .chain(link)
    {
        assert_refused(&run_including(name), &["outside the listing's folder"]);
    }
}
