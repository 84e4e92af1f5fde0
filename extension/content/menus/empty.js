// A site where nothing has been learned or chosen. The background loads this too.
Readfit.NO_SHORTCUTS = {
  slots: [],
  order: [],
  pinned: [],
  removed: [],
  reorder: false,
  off: false,
};
