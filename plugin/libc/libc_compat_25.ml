open Cil_types

let iter_behaviors = Annotations.iter_behaviors
let is_little_endian () = Cil.theMachine.theMachine.little_endian
let function_type result parameters =
  TFun (result, Some (List.map (fun (name, typ) -> (name, typ, [])) parameters), false, [])

let register_builtin name compute =
  Eva.Builtins.register_builtin name Cacheable (fun _ args -> Result [ compute (List.map snd args) ])

let warn loc text = Kernel.warning ~source:(fst loc) "%s" text
