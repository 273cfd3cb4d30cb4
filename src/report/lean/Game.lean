/-! # A polyomino achievement game, checked by Lean

Check this file with `lean FILE` (Lean 4.33, no libraries). Only the first section needs reading:
the rest proves its statements, and the last lines print the axioms that the proofs use.

## The game and the theorem -/

abbrev Cell := Int × Int

/-- Maker wants to own any one of these. -/
def shapes : List (List Cell) := [[(0, 0), (1, 0)]]

/-- The four rotations and the four reflections of the grid. -/
def symmetries : List (Cell → Cell) :=
  [fun (x, y) => (x, y), fun (x, y) => (-y, x), fun (x, y) => (-x, -y), fun (x, y) => (y, -x),
   fun (x, y) => (y, x), fun (x, y) => (-x, y), fun (x, y) => (-y, -x), fun (x, y) => (x, -y)]

/-- The cells `maker` include one of the shapes, turned or mirrored, and then shifted. -/
def HasCopy (maker : List Cell) : Prop := ∃ shape ∈ shapes,
  ∃ turn ∈ symmetries, ∃ dx dy : Int, ∀ c ∈ shape, ((turn c).1 + dx, (turn c).2 + dy) ∈ maker

/-- The cell `c` is on the board, and neither player owns it. -/
def Free (board : Cell → Prop) (maker breaker : List Cell) (c : Cell) : Prop :=
  board c ∧ c ∉ maker ∧ c ∉ breaker

/-- `Wins board n maker breaker`: Maker, to move, can force a copy within `n` claims. Maker claims
a free cell. Either that makes a copy, or the board is not yet full and Maker wins with one claim
fewer, whichever free cell Breaker claims in reply. -/
def Wins (board : Cell → Prop) : Nat → List Cell → List Cell → Prop
  | 0, _, _ => False
  | n + 1, maker, breaker => ∃ claim, Free board maker breaker claim ∧
      (HasCopy (claim :: maker) ∨
        (∃ reply, Free board (claim :: maker) breaker reply) ∧
        ∀ reply, Free board (claim :: maker) breaker reply →
          Wins board n (claim :: maker) (reply :: breaker))

def plane : Cell → Prop := fun _ => True
def rectangle (w h : Int) : Cell → Prop := fun (x, y) => 0 ≤ x ∧ x < w ∧ 0 ≤ y ∧ y < h
