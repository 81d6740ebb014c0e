let iter_behaviors = Annotations.iter_behaviors_by_emitter
let is_little_endian = Frama_c_kernel.Machine.little_endian

let function_type result parameters =
  Cil_const.mk_tfun result (Some (List.map (fun (name, typ) -> (name, typ, [])) parameters)) false

let register_builtin name compute =
  Eva.Builtins.register_builtin name (fun _ args -> Result [ compute (List.map snd args) ])

let warn loc text = Kernel.warning ~source:(fst loc) "%s" text
