"""The fingerprint trial: did Sam rob the bank?"""
