//! Each common slip gets a message that names it.

use crate::{assert_refused, read};

#[test]
fn slips_are_named() {
    for (text, remedy) in [
        ("10 ? \"HI\"", "write PRINT for ?"),
        ("10. PRINT 1", "only a space may follow"),
        ("10: PRINT 1", "only a space may follow"),
        ("10) PRINT 1", "only a space may follow"),
        ("10 CLS\n2O PRINT\n30 CLS", "write 0 for O"),
        ("10 CLS\n2O PRINT", "write 0 for O"),
        ("10 GOTO 1O", "write 0 for O"),
        ("10 IF A=<1 THEN STOP", "write <= for =<"),
        ("10 IF A=>1 THEN STOP", "write >= for =>"),
        ("10 IF A><1 THEN STOP", "write <> for ><"),
        ("10 IF A==1 THEN STOP", "write = for =="),
        ("10 IF A!=1 THEN STOP", "write <> for !="),
        ("10 IF A THEN STOP ELSE CLS", "no ELSE"),
        ("10 PRINT LEFT$(A$,1)", "write a slice"),
        ("10 PRINT RND(6)", "takes no number"),
        ("10 INPUT \"NAME\";A$", "no prompt"),
        ("10 NEXT", "needs its variable"),
        ("10 BORDER 1", "Spectrum"),
        ("10 PRNT 1", "check its spelling"),
        ("10 END", "write STOP"),
        ("10 DATA 1,2", "no DATA"),
        ("10 ENDX=1", "needs LET"),
        ("10>PRINT 1", "cursor"),
        ("10 PRINT \"10%\"", "percent"),
        ("10 IF A&lt;3 THEN STOP", "web page"),
        ("10 PRINT π", "write PI"),
        ("10 PRINT \"IT'S\"", "apostrophe"),
        ("{\\rtf1\\ansi 10 CLS\\par}", "plain text"),
    ] {
        assert_refused(text, remedy);
    }
}

#[test]
fn brackets_nest_250_deep_and_no_deeper() {
    let nested = |depth: usize| format!("10 PRINT {}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(read(nested(250)).program.len(), 513);
    assert_refused(nested(251), "over 250");
}
