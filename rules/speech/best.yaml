description: The combination that was best for UDPipe in Dobrovoljc and Martinc (row 18).
include: [speech/min-segm, speech/no-disfl, speech/no-discourse, speech/attach-punct]
