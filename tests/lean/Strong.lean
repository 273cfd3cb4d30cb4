
/-! Appended to the domino's export for the strong game, which shows that `WinsFirst` can be true. -/

/-- A strong win is a weak win, so all that `Faithful.lean` refuses is refused here too. -/
theorem WinsFirst.wins {board n maker breaker} (first : WinsFirst board n maker breaker) :
    Wins board n maker breaker := by
  induction n generalizing maker breaker with
  | zero => exact first
  | succ n ih =>
    exact first.imp fun _ => .imp_right <| .imp_right <| .imp_right fun wins reply free => ih (wins reply free).2

theorem row (x : Int) {stones} (left : (x, 0) ∈ stones) (right : (x + 1, 0) ∈ stones) : HasCopy stones :=
  ⟨_, .head _, _, .head _, x, 0, by simpa [Int.add_comm] using ⟨left, right⟩⟩

/-- One stone of Breaker's, far away, does not matter in the weak game, -/
example : Wins plane 2 [] [(9, 0)] := by
  refine ⟨(0, 0), by simp [Free, plane], .inr ⟨⟨(1, 0), by simp [Free, plane]⟩, fun reply _ => ?_⟩⟩
  by_cases right : (1, 0) = reply
  · exact ⟨(-1, 0), by simp [Free, plane, ← right], .inl (row (-1) (by simp) (by simp))⟩
  · exact ⟨(1, 0), by simp [Free, plane, right], .inl (row 0 (by simp) (by simp))⟩

/-- and wins the strong one: Maker cannot take both of the cells beside it. -/
example (n) : ¬WinsFirst plane (n + 1) [] [(9, 0)] := by
  rintro ⟨claim, _, copy | ⟨_, wins⟩⟩
  · exact one_cell_is_no_copy claim copy
  by_cases right : (10, 0) = claim
  · exact (wins (8, 0) (by simp [Free, plane, ← right])).1 (row 8 (by simp) (by simp))
  · exact (wins (10, 0) (by simp [Free, plane, right])).1 (row 9 (by simp) (by simp))

/-- If Maker too lacks only one cell, the player to move is first. -/
example : WinsFirst plane 1 [(0, 0)] [(9, 0)] :=
  ⟨(1, 0), by simp [Free, plane], .inl (row 0 (by simp) (by simp))⟩
