let array_of cell length = Cil_const.mk_tarray cell (Some length)
