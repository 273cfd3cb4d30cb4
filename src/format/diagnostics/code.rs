//! The kinds of fault in a file. Their names are stable, and the manual explains each.

macro_rules! codes {
    ($($code:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    BadCell "bad-cell"
    BadChild "bad-child"
    BadCitation "bad-citation"
    BadCount "bad-count"
    BadDigit "bad-digit"
    BadEncoding "bad-encoding"
    BadGzip "bad-gzip"
    BadHeader "bad-header"
    BadHeight "bad-height"
    BadJson "bad-json"
    BadNode "bad-node"
    BadPeriod "bad-period"
    BadPivot "bad-pivot"
    BadSymmetry "bad-symmetry"
    BoardTooLarge "board-too-large"
    BoardTooSmall "board-too-small"
    BoundTooLarge "bound-too-large"
    CellInUse "cell-in-use"
    CitationCycle "citation-cycle"
    CitationsTooDeep "citations-too-deep"
    CoordinateTooLarge "coordinate-too-large"
    EmptyFile "empty-file"
    EnvelopeNotInside "envelope-not-inside"
    EnvelopeTooLarge "envelope-too-large"
    ExtraCell "extra-cell"
    FileTooLarge "file-too-large"
    ForwardReference "forward-reference"
    HeightNotLower "height-not-lower"
    HeightTooLarge "height-too-large"
    Inexpressible "inexpressible"
    LineTooLong "line-too-long"
    LowerCased "lower-cased"
    MisplacedPair "misplaced-pair"
    MissingCell "missing-cell"
    MissingHeader "missing-header"
    MissingHint "missing-hint"
    MissingPart "missing-part"
    MissingSpace "missing-space"
    NestingTooDeep "nesting-too-deep"
    NoChildren "no-children"
    NoSuchCard "no-such-card"
    NoSuchCell "no-such-cell"
    NoSuchNode "no-such-node"
    NotACertificate "not-a-certificate"
    NotACopy "not-a-copy"
    NotCards "not-cards"
    NotText "not-text"
    NumberGap "number-gap"
    OccupiedCell "occupied-cell"
    OffBoard "off-board"
    OutOfMemory "out-of-memory"
    OverlappingDominoes "overlapping-dominoes"
    OverlongNumber "overlong-number"
    PageNumber "page-number"
    PeriodTooLarge "period-too-large"
    PivotOutsideEnvelope "pivot-outside-envelope"
    RepeatedNumber "repeated-number"
    ReplyInEnvelope "reply-in-envelope"
    RequirementNotOwned "requirement-not-owned"
    RootOutsideBoard "root-outside-board"
    SelfReference "self-reference"
    StrayLine "stray-line"
    ThreatInSum "threat-in-sum"
    ThreatInWeakGame "threat-in-weak-game"
    TooLarge "too-large"
    TooManyAnswers "too-many-answers"
    TooManyCombinations "too-many-combinations"
    TooManyFiles "too-many-files"
    TooManyLines "too-many-lines"
    TooManyNodes "too-many-nodes"
    TooManyPositions "too-many-positions"
    TooManyReferences "too-many-references"
    TreeForMaker "tree-for-maker"
    Truncated "truncated"
    UnansweredNeed "unanswered-need"
    UnbalancedParentheses "unbalanced-parentheses"
    UnexpectedText "unexpected-text"
    UnknownFormat "unknown-format"
    UnpacksTooFar "unpacks-too-far"
    WebPage "web-page"
    WrappedLine "wrapped-line"
    WrongFirstNumber "wrong-first-number"
    WrongHash "wrong-hash"
    WrongPosition "wrong-position"
    WrongShape "wrong-shape"
}
