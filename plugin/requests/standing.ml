let standing request =
  ignore (Verify.prepare request);
  let theory = Fingerprint.theory () and groups = Calls.groups (Funcs.user_code ()) in
  let names functions = Wire.list (fun kf -> Wire.string (Funcs.name kf)) functions in
  let is_own kf = not (Funcs.is_libc kf || Funcs.is_generated kf) in
  let describe kf =
    ( Funcs.name kf,
      Wire.obj
        [
          ("own", Wire.string (Fingerprint.own kf));
          ("contract", Wire.string (Fingerprint.contract kf));
          ("whole", Wire.string (Fingerprint.normal ~theory kf));
          ("has_body", Wire.bool (Funcs.is_user_code kf));
          ("has_contract", Wire.bool (not (Cil.is_empty_funspec (Compat.written_spec kf))));
          ("is_ghost", Wire.bool (Kernel_function.get_vi kf).Cil_types.vghost);
          ("callees", names (List.filter is_own (Calls.callees kf)));
        ] )
  in
  let provable = List.map (List.filter (fun kf -> is_own kf && Funcs.is_user_code kf)) groups in
  Wire.obj
    [
      ("theory", Wire.string theory);
      ("functions", `Assoc (List.map describe (List.filter is_own (List.concat groups))));
      ("groups", Wire.list names (List.filter (fun group -> List.length group > 0) provable));
    ]

let () = Request.register "standing" Request.Forked standing
