/-! ## From placed cards to a position -/

/-- A child, with no shift of its own, whose frame has its lower-left cell at `corner`. -/
structure Placed where
  child : Nat
  corner : Cell

def allCells (set : Nat) (corner : Cell) (test : Cell → Bool) : Bool :=
  allBelow side fun y => allBelow side fun x =>
    Bool.rec true (test (x + corner.1, y + corner.2)) (within (Nat.pow 2 (position x y)) set)

theorem allCells_sound {set corner test} (checked : allCells set corner test) (c) :
    cells set c → test (c.1 + corner.1, c.2 + corner.2) := by
  rintro ⟨x, hx, y, hy, rfl, bit⟩
  have member : within (Nat.pow 2 (position x y)) set := within_iff.2 (by simpa [Nat.testBit_two_pow])
  have := allBelow_iff.1 (allBelow_iff.1 checked y hy) x hx
  rwa [member] at this

/-- The card needs only Maker's stones, and its envelope is in the box and clear of Breaker's. -/
def Placed.fits (card : Placed) (table : Nat → Nat) (count bound : Nat) (box : Cell → Bool)
    (maker breaker : List Cell) : Bool :=
  numberOf card.child < count ∧ heightOf (table (numberOf card.child)) ≤ bound ∧
    allCells (orientedOf table card.child >>> side) card.corner (· ∈ maker) ∧
    allCells (orientedOf table card.child) card.corner fun c => box c && c ∉ breaker

def Placed.avoids (card : Placed) (table : Nat → Nat) (c : Cell) : Bool :=
  ¬(0 ≤ c.1 - card.corner.1 ∧ c.1 - card.corner.1 < side ∧ 0 ≤ c.2 - card.corner.2 ∧
    (orientedOf table card.child).testBit (position (c.1 - card.corner.1).toNat (c.2 - card.corner.2).toNat))

section
variable {table : Nat → Nat} {count bound : Nat} {box : Cell → Bool} {board : Cell → Prop}
  {maker breaker : List Cell} {card : Placed}

theorem Placed.wins (proved : ProvedBelow table count) (fits : card.fits table count bound box maker breaker)
    (large : ∀ c, box c → board c) (more : List Cell)
    (clear : ∀ c, cells (orientedOf table card.child) c → (c.1 + card.corner.1, c.2 + card.corner.2) ∉ more) :
    HasCopy maker ∨ Wins board bound maker (more ++ breaker) := by
  obtain ⟨before, low, owned, inside⟩ := of_decide_eq_true fits
  refine orient_preserves (symmetryOf card.child) _ _ (proved _ before) _ (.shift card.corner.1 card.corner.2)
    board maker _ bound low (fun c h => of_decide_eq_true (allCells_sound owned c h)) fun c h => ?_
  have ⟨inside, free⟩ := Bool.and_eq_true_iff.1 (allCells_sound inside c h)
  exact ⟨large _ inside, List.not_mem_append (clear c h) (of_decide_eq_true free)⟩

theorem ProvedBelow.maker_to_move (proved : ProvedBelow table count)
    (fits : card.fits table count bound box maker breaker) (large : ∀ c, box c → board c) :
    HasCopy maker ∨ Wins board bound maker breaker := card.wins proved fits large [] nofun

/-- All the cards fit, and one of the others avoids each free cell of the first. -/
def Placed.answers (card : Placed) (others : List Placed) (table : Nat → Nat) (count bound : Nat)
    (box : Cell → Bool) (maker breaker : List Cell) : Bool :=
  (∀ each ∈ card :: others, each.fits table count bound box maker breaker) ∧
    allCells (orientedOf table card.child) card.corner fun c => others.any (·.avoids table c) || c ∈ maker

theorem ProvedBelow.breaker_to_move {others} (proved : ProvedBelow table count)
    (checked : card.answers others table count bound box maker breaker) (large : ∀ c, box c → board c) :
    HasCopy maker ∨ (∃ reply, Free board maker breaker reply) ∧
      ∀ reply, Free board maker breaker reply → Wins board bound maker (reply :: breaker) := by
  obtain ⟨fit, answered⟩ := of_decide_eq_true checked
  refine Classical.or_iff_not_imp_left.2 fun unfinished => ⟨?_, fun reply free => ?_⟩
  · match bound, (proved.maker_to_move (fit _ (.head _)) large).resolve_left unfinished with
    | _ + 1, ⟨cell, free, _⟩ => exact ⟨cell, free⟩
  by_cases hit :
    ∃ c, cells (orientedOf table card.child) c ∧ (c.1 + card.corner.1, c.2 + card.corner.2) = reply
  case neg =>
    exact (card.wins proved (fit _ (.head _)) large [reply]
      fun c h same => hit ⟨c, h, List.mem_singleton.1 same⟩).resolve_left unfinished
  obtain ⟨c, inside, same⟩ := hit
  obtain ⟨other, member, avoids⟩ := List.any_eq_true.1 <|
    (Bool.or_eq_true_iff.1 (same ▸ allCells_sound answered c inside)).resolve_right
      fun owned => free.2.1 (of_decide_eq_true owned)
  refine (other.wins proved (fit _ (.tail _ member)) large [reply] ?_).resolve_left unfinished
  rintro _ ⟨x, hx, y, -, rfl, bit⟩ same
  obtain rfl := List.mem_singleton.1 same
  exact of_decide_eq_true avoids (by simpa using ⟨hx, bit⟩)

end

def inBox (w h : Int) (c : Cell) : Bool := 0 ≤ c.1 ∧ c.1 < w ∧ 0 ≤ c.2 ∧ c.2 < h

theorem inBox_grows {w h W H : Int} (wider : W ≥ w) (taller : H ≥ h) (c) (inside : inBox w h c) :
    rectangle W H c :=
  rectangle_grows wider taller c (show _ ∧ _ from of_decide_eq_true inside)
