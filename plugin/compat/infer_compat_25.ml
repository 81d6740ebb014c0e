let c_initializer (info : Cil_types.initinfo) = info.init
