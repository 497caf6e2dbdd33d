"""The workshop: players' drafts of packs, and the forms that edit them."""
