let forget_cut_cells _ = ()
