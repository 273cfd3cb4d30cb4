/-! ## The checker

An entry of the table is one number. Its hexadecimal digits, from the right: the height (4), the
pivot's position (4), the count of children (4), each child (12), and the sets (the rest). A child
is a shift (5), a symmetry (1) and the number of a card (6). A base has no children. -/

def heightOf (entry : Nat) : Nat := Nat.land entry 0xffff
def pivotOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 16) 0xffff
def countOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 32) 0xffff
def childOf (entry index : Nat) : Nat := Nat.shiftRight entry (Nat.mul 48 (Nat.succ index))
def setsOf (entry : Nat) : Nat := childOf entry (countOf entry)
def shiftOf (child : Nat) : Nat := Nat.land child 0xfffff
def symmetryOf (child : Nat) : Nat := Nat.land (Nat.shiftRight child 20) 0xf
def numberOf (child : Nat) : Nat := Nat.land (Nat.shiftRight child 24) 0xffffff

def Proved (entry : Nat) : Prop := (cardOf (setsOf entry) (heightOf entry)).Valid

def pivotCell (entry : Nat) : Cell := (↑(pivotOf entry % stride), ↑(pivotOf entry / stride))

/-- The requirement and the pivot. -/
def ownedOf (entry : Nat) : Nat :=
  Nat.lor (Nat.shiftRight (setsOf entry) side) (Nat.pow 2 (pivotOf entry))

theorem cells_ownedOf {entry c} :
    cells (ownedOf entry) c → cells (setsOf entry >>> side) c ∨ c = pivotCell entry := by
  rintro ⟨x, hx, y, hy, rfl, bit⟩
  replace bit : (setsOf entry >>> side ||| 2 ^ pivotOf entry).testBit (position x y) := bit
  rw [Nat.testBit_or, Bool.or_eq_true, Nat.testBit_two_pow, decide_eq_true_eq] at bit
  refine bit.imp (⟨x, hx, y, hy, rfl, ·⟩) fun same => ?_
  rw [pivotCell, same, (position_parts hx).1, (position_parts hx).2]

def orientedOf (table : Nat → Nat) (child : Nat) : Nat :=
  orient (symmetryOf child) (setsOf (table (numberOf child)))

def placedOf (table : Nat → Nat) (child : Nat) : Card :=
  let card := cardOf (orientedOf table child) (heightOf (table (numberOf child)))
  ⟨fun c => ∃ d, card.requirement d ∧ shiftBy (shiftOf child) d = c,
    fun c => ∃ d, card.envelope d ∧ shiftBy (shiftOf child) d = c, card.height⟩

theorem placedOf_valid {table child} (proved : Proved (table (numberOf child))) :
    (placedOf table child).Valid :=
  (orient_preserves _ _ _ proved).place (move := shiftBy (shiftOf child)) (.shift _ _)
    (fun c h => ⟨c, h, rfl⟩) (fun c h => ⟨c, h, rfl⟩) (Nat.le_refl _)

def checkChild (table : Nat → Nat) (number entry child : Nat) : Bool :=
  both (Nat.ble (Nat.succ (numberOf child)) number) (
  both (Nat.ble (Nat.succ (heightOf (table (numberOf child)))) (heightOf entry)) (
  both (within (shifted (orientedOf table child) (shiftOf child)) (shifted (setsOf entry) origin))
    (within (shifted (Nat.shiftRight (orientedOf table child) side) (shiftOf child))
      (shifted (ownedOf entry) origin))))

theorem checkChild_sound {table number entry child} (earlier : ∀ i < number, Proved (table i))
    (checked : checkChild table number entry child) :
    (cardOf (setsOf entry) (heightOf entry)).Follows (pivotCell entry) (placedOf table child) := by
  simp only [checkChild, both_iff, Nat.ble_eq] at checked
  obtain ⟨before, lower, envelope, requirement⟩ := checked
  exact ⟨placedOf_valid (earlier _ before), lower,
    fun _ ⟨c, h, same⟩ => cells_ownedOf (same ▸ cells_of_within requirement c h),
    fun _ ⟨c, h, same⟩ => same ▸ cells_of_within envelope c h⟩

/-- What the envelope has in common with those of the first `count` children. -/
def common (table : Nat → Nat) (entry count : Nat) : Nat :=
  Nat.rec (shifted (setsOf entry) origin) (fun i rest =>
    Nat.land (shifted (orientedOf table (childOf entry i)) (shiftOf (childOf entry i))) rest) count

theorem common_sound {table entry count x y} (hx : x < side) (hy : y < side)
    (inside : (setsOf entry).testBit (position x y))
    (shared : ∀ i < count, (placedOf table (childOf entry i)).envelope (↑x, ↑y)) :
    (common table entry count).testBit (position x y + origin) := by
  induction count with
  | zero => exact shifted_iff.2 ⟨x, hx, y, hy, inside, rfl⟩
  | succ n ih =>
    obtain ⟨others, _, ⟨u, hu, v, hv, rfl, bit⟩, same⟩ := Nat.forall_lt_succ_right.1 shared
    refine (Nat.testBit_and ..).trans (Bool.and_eq_true_iff.2 ⟨?_, ih others⟩)
    exact shifted_iff.2 ⟨u, hu, v, hv, bit, ((shiftBy_iff hu hx).1 same).symm⟩

def checkBase (entry : Nat) : Bool :=
  0 < heightOf entry ∧ ∃ shape ∈ shapes, ∀ c ∈ shape,
    0 ≤ c.1 ∧ c.1.toNat < side ∧ 0 ≤ c.2 ∧ c.2.toNat < side ∧
    (ownedOf entry).testBit (position c.1.toNat c.2.toNat)

def checkCombination (table : Nat → Nat) (number entry : Nat) : Bool :=
  both (allBelow (countOf entry) fun i => checkChild table number entry (childOf entry i))
    (within (common table entry (countOf entry)) (shifted (ownedOf entry) origin))

def checkEntry (table : Nat → Nat) (number entry : Nat) : Bool :=
  both (within (Nat.pow 2 (pivotOf entry)) (framed (setsOf entry)))
    (Bool.rec (checkBase entry) (checkCombination table number entry) (Nat.ble 1 (countOf entry)))

theorem pivot_inside {table number entry} (checked : checkEntry table number entry) :
    cells (setsOf entry) (pivotCell entry) := by
  obtain ⟨bit, x, hx, y, hy, same⟩ :=
    framed_iff.1 (within_iff.1 (both_iff.1 checked).1 _ Nat.testBit_two_pow_self)
  rw [pivotCell, same, (position_parts hx).1, (position_parts hx).2]
  exact ⟨x, hx, y, hy, rfl, same ▸ bit⟩

theorem checkEntry_sound {table number entry} (earlier : ∀ i < number, Proved (table i))
    (checked : checkEntry table number entry) : Proved entry := by
  have inside := pivot_inside checked
  replace checked := (both_iff.1 checked).2
  cases kind : Nat.ble 1 (countOf entry) <;> rw [kind] at checked
  · obtain ⟨tall, shape, listed, owned⟩ := of_decide_eq_true checked
    refine Card.base _ listed tall inside fun c member => cells_ownedOf ?_
    obtain ⟨left, hx, bottom, hy, bit⟩ := owned c member
    exact ⟨_, hx, _, hy, by rw [Int.toNat_of_nonneg left, Int.toNat_of_nonneg bottom], bit⟩
  obtain ⟨children, closed⟩ := both_iff.1 checked
  have follows i hi := checkChild_sound earlier (allBelow_iff.1 children i hi)
  refine Card.combination _ inside (follows 0 (Nat.le_of_ble_eq_true kind)) ?_
  rintro _ ⟨x, hx, y, hy, rfl, bit⟩ free
  refine Classical.byContradiction fun unanswered => free (cells_ownedOf ?_)
  obtain ⟨u, hu, v, hv, owned, same⟩ := shifted_iff.1 <| within_iff.1 closed _ <|
    common_sound hx hy bit fun i hi =>
      Classical.byContradiction fun avoids => unanswered ⟨_, follows i hi, avoids⟩
  exact ⟨x, hx, y, hy, rfl, Nat.add_right_cancel same ▸ owned⟩

def ProvedBelow (table : Nat → Nat) (count : Nat) : Prop := ∀ i < count, Proved (table i)

theorem ProvedBelow.zero (table) : ProvedBelow table 0 := nofun

def checkRun (table : Nat → Nat) (start count : Nat) : Bool :=
  allBelow count fun i => checkEntry table (Nat.add start i) (table (Nat.add start i))

/-- The table is checked a run at a time, so that the kernel can free its memory in between. -/
theorem ProvedBelow.run {table start} (earlier : ProvedBelow table start) (count)
    (checked : checkRun table start count) : ProvedBelow table (start + count) := by
  induction count with
  | zero => exact earlier
  | succ n ih =>
    obtain ⟨last, others⟩ := both_iff.1 checked
    exact Nat.forall_lt_succ_right.2 ⟨ih others, checkEntry_sound (ih others) last⟩

/-! ## From the last card to the theorem -/

/-- Those of the cells that lie in the frame. -/
def pack (stones : List Cell) : Nat :=
  List.rec 0 (fun c _ rest =>
    if 0 ≤ c.1 ∧ c.1.toNat < side ∧ 0 ≤ c.2 then rest ||| 2 ^ position c.1.toNat c.2.toNat else rest)
    stones

theorem cells_pack {stones c} : cells (pack stones) c → c ∈ stones := by
  rintro ⟨x, hx, y, -, rfl, bit⟩
  induction stones with
  | nil => exact nomatch (Nat.zero_testBit _).symm.trans bit
  | cons c rest ih =>
    replace bit : (if _ then pack rest ||| _ else pack rest).testBit (position x y) := bit
    split at bit
    case isFalse => exact .tail _ (ih bit)
    case isTrue inside =>
      rw [Nat.testBit_or, Bool.or_eq_true, Nat.testBit_two_pow, decide_eq_true_eq] at bit
      refine bit.elim (fun h => .tail _ (ih h)) fun same => ?_
      obtain ⟨rfl, rfl⟩ := position_injective inside.2.1 hx same
      rw [Int.toNat_of_nonneg inside.1, Int.toNat_of_nonneg inside.2.2]
      exact .head _

theorem cells_rows {w h c} (narrow : w ≤ side) : cells (rows w h) c → rectangle w h c := by
  rintro ⟨x, hx, y, -, rfl, bit⟩
  obtain ⟨u, hu, v, hv, same⟩ := rows_iff.1 bit
  obtain ⟨rfl, rfl⟩ := position_injective hx (Nat.lt_of_lt_of_le hu narrow) same
  exact ⟨Int.natCast_nonneg _, Int.ofNat_lt.2 hu, Int.natCast_nonneg _, Int.ofNat_lt.2 hv⟩

/-- The card that `root` places, as a child would, needs only `stones` and fits the rectangle. -/
def checkRoot (table : Nat → Nat) (count root bound w h : Nat) (stones : List Cell) : Bool :=
  numberOf root < count ∧ heightOf (table (numberOf root)) ≤ bound ∧ w ≤ side ∧
  within (shifted (orientedOf table root >>> side) (shiftOf root)) (shifted (pack stones) origin) ∧
  within (shifted (orientedOf table root) (shiftOf root)) (shifted (rows w h) origin)

theorem ProvedBelow.wins {table count root bound w h stones} (proved : ProvedBelow table count)
    (checked : checkRoot table count root bound w h stones) {board : Cell → Prop}
    (large : ∀ c, rectangle w h c → board c) : HasCopy stones ∨ Wins board bound stones [] :=
  have ⟨before, low, narrow, owned, inside⟩ := of_decide_eq_true checked
  orient_preserves (symmetryOf root) _ _ (proved _ before) (shiftBy (shiftOf root)) (.shift _ _)
    board stones [] bound low (fun c h => cells_pack (cells_of_within owned c h))
    fun c h => ⟨large _ (cells_rows narrow (cells_of_within inside c h)), nofun⟩

theorem rectangle_grows {w h W H : Int} (wider : W ≥ w) (taller : H ≥ h) :
    ∀ c, rectangle w h c → rectangle W H c :=
  fun _ ⟨left, right, bottom, top⟩ =>
    ⟨left, Int.lt_of_lt_of_le right wider, bottom, Int.lt_of_lt_of_le top taller⟩

theorem no_copy_at_the_start : ¬HasCopy [] := fun ⟨_, listed, _, _, _, _, copy⟩ =>
  have ⟨c, member⟩ := shapes_inhabited listed
  List.not_mem_nil (copy c member)
