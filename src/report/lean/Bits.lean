/-! ## Numbers as sets, and tables of numbers

What the kernel evaluates is written with recursors and `Nat` functions: operators and pattern
matching would cost it several times as many steps. -/

noncomputable section

def within (a b : Nat) : Bool := Nat.beq (Nat.land a b) a

theorem within_iff {a b} : within a b ↔ ∀ i, a.testBit i → b.testBit i := by
  simp only [within, Nat.beq_eq, Nat.land_eq]
  refine ⟨fun same i h => ?_, fun h => Nat.eq_of_testBit_eq fun i => by simpa using h i⟩
  rw [← same, Nat.testBit_and, Bool.and_eq_true] at h
  exact h.2

/-- `both a b` is `a && b`. -/
def both (a b : Bool) : Bool := Bool.rec false b a

theorem both_iff {a b} : both a b ↔ a ∧ b := by cases a <;> simp [both]

def allBelow (count : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => both (test i) rest) count

theorem allBelow_iff {count test} : allBelow count test ↔ ∀ i < count, test i := by
  induction count with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ n ih => rw [Nat.forall_lt_succ_right, ← ih, and_comm]; exact both_iff

def anyBelow (count : Nat) (set : Nat → Nat) : Nat := Nat.rec 0 (fun i rest => Nat.lor (set i) rest) count

theorem lor_iff {a b i} : (Nat.lor a b).testBit i ↔ a.testBit i ∨ b.testBit i := by simp
theorem land_iff {a b i} : (Nat.land a b).testBit i ↔ a.testBit i ∧ b.testBit i := by simp
theorem pow_iff {a i} : (Nat.pow 2 a).testBit i ↔ a = i := by simp [Nat.testBit_two_pow]

theorem anyBelow_iff {count set i} : (anyBelow count set).testBit i ↔ ∃ j < count, (set j).testBit i := by
  induction count with
  | zero => simp [show anyBelow 0 set = 0 from rfl]
  | succ n ih => rw [Nat.exists_lt_succ_right, ← ih, or_comm]; exact lor_iff

def apart (a b : Nat) : Bool := Nat.beq (Nat.land a b) 0

theorem apart_sound {a b} (checked : apart a b) (i) : ¬(a.testBit i ∧ b.testBit i) := by
  rw [← land_iff, Nat.eq_of_beq_eq_true checked]; simp

def without (a b : Nat) : Nat := Nat.xor a (Nat.land a b)

theorem without_iff {a b i} : (without a b).testBit i ↔ a.testBit i ∧ ¬b.testBit i := by
  cases h : a.testBit i <;> simp [without, h]

def when (flag symmetry : Nat) (f : Nat → Nat) (sets : Nat) : Nat :=
  Bool.rec sets (f sets) (Nat.beq (Nat.land symmetry flag) flag)

/-- Tables are search trees: entries before `number` are in `low`, the others in `high`. -/
def fork (number : Nat) (low high : Nat → Nat) (i : Nat) : Nat :=
  Bool.rec (low i) (high i) (Nat.ble number i)

/-- A leaf: four entries, the first with a number that is a multiple of four. -/
def four (a b c d i : Nat) : Nat :=
  Bool.rec (Bool.rec a b (Nat.beq (Nat.land i 1) 1)) (Bool.rec c d (Nat.beq (Nat.land i 1) 1))
    (Nat.beq (Nat.land i 2) 2)
