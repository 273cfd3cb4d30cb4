
/-! Appended to the domino's export: the definition of a win refuses what the rules refuse. -/

theorem one_cell_is_no_copy (cell : Cell) : ¬HasCopy [cell] := by
  rintro ⟨shape, listed, turn, member, dx, dy, copy⟩
  obtain rfl := List.mem_singleton.1 listed
  have first := List.mem_singleton.1 (copy (0, 0) (by decide))
  have second := List.mem_singleton.1 (copy (1, 0) (by decide))
  exact absurd (IsPlacement.injective ⟨turn, member, dx, dy, fun _ => rfl⟩
    (first.trans second.symm)) (by decide)

/-- The last claim counts too. -/
example : ¬Wins plane 1 [] [] := by
  rintro ⟨claim, _, copy | ⟨⟨reply, free⟩, wins⟩⟩
  · exact one_cell_is_no_copy claim copy
  · exact wins reply free

/-- When Maker fills the board without a copy, Breaker's lack of a reply is no win. -/
example (n) : ¬Wins (rectangle 1 1) (n + 1) [] [] := by
  rintro ⟨⟨x, y⟩, free, copy | ⟨⟨⟨u, v⟩, other⟩, _⟩⟩
  · exact one_cell_is_no_copy _ copy
  · simp [Free, rectangle] at free other
    omega

/-- On two cells Breaker takes the other one. Maker can claim neither it nor a cell off the board. -/
example (n) : ¬Wins (rectangle 2 1) (n + 2) [] [] := by
  rintro ⟨⟨x, y⟩, free, copy | ⟨⟨⟨u, v⟩, other⟩, wins⟩⟩
  · exact one_cell_is_no_copy _ copy
  · obtain ⟨⟨a, b⟩, third, _⟩ := wins _ other
    simp [Free, rectangle] at free other third
    omega

/-- The eight symmetries are those of the square. -/
example : symmetries.map (· (1, 2)) =
    [(1, 2), (-2, 1), (-1, -2), (2, -1), (2, 1), (-1, 2), (-2, -1), (1, -2)] := by decide
