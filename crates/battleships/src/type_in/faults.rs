//! What is wrong with the published listing. The editions differ in nothing else.

/// Which listing to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// With every [`Fault`].
    Published,
    /// With none.
    Repaired,
}

/// One fault of the published listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// No RETURN follows line 5362, so drawing the grids places a fleet too.
    FleetPlacedTwice,
    /// Lines 5400, 5450 and 5500 keep ships one square short of the far edge.
    ShipsKeptFromEdge,
    /// Lines 5612 and 5622 always run, so a ship's column is always drawn twice.
    ColumnAlwaysRedrawn,
    /// Line 5640 has `N=W+1` for `N=N+1`, so a ship that runs down jumps and piles up.
    DownwardShipsJump,
    /// Lines 6770 to 6834 have lost their body, so the player's ships are never checked or kept.
    PlayerShipsIgnored,
    /// Answers go to `VAL` and to subscripts as they are, so a slip stops the program.
    AnswersUnchecked,
    /// Line 720 takes 64 from a letter, as if it were ASCII.
    AsciiColumns,
    /// Line 750 counts a square again.
    RepeatedHitsCount,
    /// Codes from another machine garble misses, the computer's shot and the player's grid.
    ForeignCodes,
    /// Runs of spaces have collapsed, so the grids are out of line and prompts leave debris.
    CollapsedSpaces,
    /// Nothing says which ship a direction is for, or that H or M is wanted.
    PromptsMissing,
    /// Line 4040 prints over who won.
    WinnerOverwritten,
    /// Line 1000 leaves out `LC`, so the computer drops a wounded cruiser.
    CruiserForgotten,
    /// Lines 1802 and 1804 always run, so the computer only ever searches sideways.
    SearchAlwaysSideways,
    /// Lines 2162 and 2402 always return, so the computer fires at one square again and again.
    PursuitStalls,
    /// Nothing checks the computer's aim, so it walks off the board.
    AimUnchecked,
    /// The hunt is at random, and line 1515 hangs once only lone squares are left.
    HuntCanHang,
}

/// A set of faults.
#[derive(Clone, Copy, Debug)]
pub(super) struct Faults(u32);

impl Faults {
    pub(super) fn of(edition: Edition) -> Self {
        match edition {
            Edition::Published => Self(u32::MAX),
            Edition::Repaired => Self(0),
        }
    }

    pub(super) fn only(faults: &[Fault]) -> Self {
        Self(faults.iter().fold(0, |set, &fault| set | 1 << fault as u32))
    }

    pub(super) fn has(self, fault: Fault) -> bool {
        self.0 >> fault as u32 & 1 == 1
    }
}
