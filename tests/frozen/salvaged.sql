-- Entry 4 adds Brenna, so the checkpoint must bring her back.
DELETE FROM entries WHERE id = 4;
DELETE FROM deeds WHERE entry = 4;
